# Boost.Math, of which only headers are used.
find_package(Boost 1.74 REQUIRED CONFIG)
modalfront_module(stats PUBLIC modalfront_core PRIVATE Boost::headers)
