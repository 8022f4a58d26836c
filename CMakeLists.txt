cmake_minimum_required(VERSION 3.25)
project(modalfront VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Which groups of features matter for each class, and which can be dropped")

option(MODALFRONT_TESTS "Build the tests and benchmarks" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/modules.cmake)

find_package(Threads REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

# The library. Each module may use only those before it.
add_library(modalfront_library INTERFACE)
add_library(modalfront::modalfront ALIAS modalfront_library)
set(MODALFRONT_MODULES core table data learn search stats study store cluster report)
foreach(module IN LISTS MODALFRONT_MODULES)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
    add_subdirectory(src/${module})
    target_link_libraries(modalfront_library INTERFACE modalfront_${module})
  endif()
endforeach()

add_subdirectory(src/cli)

if(MODALFRONT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
