find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(commit_source ${CMAKE_CURRENT_BINARY_DIR}/commit.c)
set(write_commit ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source}
                 -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake)
execute_process(COMMAND ${write_commit})
add_custom_target(modalfront_commit COMMAND ${write_commit} BYPRODUCTS ${commit_source} VERBATIM)
set_source_files_properties(${commit_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(modalfront ${sources} ${commit_source})
modalfront_compile(modalfront)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(modalfront PRIVATE -O1)
target_link_libraries(modalfront PRIVATE ${module_targets} CLI11::CLI11)
set_target_properties(modalfront PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
