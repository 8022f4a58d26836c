find_package(Catch2 REQUIRED)
find_program(MODALFRONT_PYTHON python3 HINTS /usr/bin REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
  add_library(test_main STATIC support/main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
  target_compile_options(test_main PRIVATE -O0)
else()
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
  target_compile_definitions(test_main INTERFACE MODALFRONT_CATCH3)
endif()

# One program for each module's folder.
foreach(module IN LISTS MODALFRONT_MODULES)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  if(sources)
    add_executable(test_${module} ${sources})
    modalfront_compile(test_${module})
    target_compile_options(test_${module} PRIVATE -O1)
    target_include_directories(test_${module} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(test_${module} PRIVATE modalfront_${module} test_main)
    set_target_properties(test_${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME ${module} COMMAND test_${module})
  endif()
endforeach()

add_subdirectory(bench)
add_subdirectory(drivers)
# test_install.py builds this against the installed library. Here it is listed for the linter.
add_executable(outside EXCLUDE_FROM_ALL release/outside/main.cpp)
target_link_libraries(outside PRIVATE modalfront::modalfront)

add_test(NAME system COMMAND ${MODALFRONT_PYTHON} -m pytest -q -rs -p no:cacheprovider --durations=8
                             ${CMAKE_CURRENT_SOURCE_DIR}/system)
set_tests_properties(system PROPERTIES ENVIRONMENT MODALFRONT_BUILD=${PROJECT_BINARY_DIR})
