add_executable(made_up_run made_up_run.cpp)
modalfront_compile(made_up_run)
target_compile_options(made_up_run PRIVATE -O1)
target_include_directories(made_up_run PRIVATE ..)
target_link_libraries(made_up_run PRIVATE modalfront_cluster)
set_target_properties(made_up_run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# Compiled here so that it keeps compiling, and is linted; ../fuzz/journal.py links it to libFuzzer.
add_library(fuzz_journal OBJECT ../fuzz/journal.cpp)
modalfront_compile(fuzz_journal)
target_compile_options(fuzz_journal PRIVATE -O0)
target_include_directories(fuzz_journal PRIVATE ..)
target_link_libraries(fuzz_journal PRIVATE modalfront_store)

# Likewise, for ../fuzz/inputs.py.
add_library(fuzz_inputs OBJECT ../fuzz/inputs.cpp)
modalfront_compile(fuzz_inputs)
target_compile_options(fuzz_inputs PRIVATE -O0)
target_link_libraries(fuzz_inputs PRIVATE modalfront_study)
