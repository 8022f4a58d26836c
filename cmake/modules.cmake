# Compiles a target the way all of the project is compiled. A target is one unity file, because
# parsing the libraries' headers once per source would take most of the build's and the linter's time.
function(modalfront_compile target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # Fused multiply-adds would give other bits on other processors.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Makes the library modalfront_<name> of the current folder's sources. The other arguments go to
# target_link_libraries.
function(modalfront_module name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(modalfront_${name} STATIC ${sources})
  modalfront_compile(modalfront_${name})
  # It also goes into the shared library, where calls within it need be no slower.
  set_target_properties(modalfront_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(modalfront_${name} PRIVATE -fno-semantic-interposition)
  target_include_directories(modalfront_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_compile_features(modalfront_${name} PUBLIC cxx_std_20)
  target_link_libraries(modalfront_${name} ${ARGN})
endfunction()
