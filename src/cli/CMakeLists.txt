find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(modalfront ${sources})
modalfront_compile(modalfront)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(modalfront PRIVATE -O1)
target_link_libraries(modalfront PRIVATE modalfront::modalfront CLI11::CLI11)
set_target_properties(modalfront PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS modalfront)
