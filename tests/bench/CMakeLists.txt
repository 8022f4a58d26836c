find_package(CLI11 REQUIRED)

add_executable(bench_forests forests.cpp)
modalfront_compile(bench_forests)
target_compile_options(bench_forests PRIVATE -O1)
target_link_libraries(bench_forests PRIVATE modalfront_study CLI11::CLI11)
set_target_properties(bench_forests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
