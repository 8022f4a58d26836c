find_package(CLI11 REQUIRED)

add_executable(bench_forests forests.cpp)
modalfront_compile(bench_forests)
target_compile_options(bench_forests PRIVATE -O1)
target_link_libraries(bench_forests PRIVATE modalfront_study CLI11::CLI11)
set_target_properties(bench_forests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_executable(bench_classify classify.cpp)
modalfront_compile(bench_classify)
target_compile_options(bench_classify PRIVATE -O1)
target_link_libraries(bench_classify PRIVATE modalfront_learn)
set_target_properties(bench_classify PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_library(search_shim MODULE search_shim.cpp)
modalfront_compile(search_shim)
target_compile_options(search_shim PRIVATE -O1)
target_link_libraries(search_shim PRIVATE modalfront_study)
set_target_properties(search_shim PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
