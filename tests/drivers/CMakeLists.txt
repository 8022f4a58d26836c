# Programs that tests and benchmarks drive: one for each source file here.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM driver)
  add_executable(${driver} ${source})
  modalfront_compile(${driver})
  target_compile_options(${driver} PRIVATE -O1)
  target_include_directories(${driver} PRIVATE ..)
  target_link_libraries(${driver} PRIVATE ${module_targets})
  set_target_properties(${driver} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()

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
