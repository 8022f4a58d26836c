modalfront_module(stats PUBLIC modalfront_core)
