modalfront_module(core PUBLIC fmt::fmt)
target_compile_definitions(modalfront_core PRIVATE MODALFRONT_VERSION="${PROJECT_VERSION}")
