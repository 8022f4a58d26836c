cmake_minimum_required(VERSION 3.25)
project(modalfront VERSION 0.2.1 LANGUAGES C CXX
        DESCRIPTION "Which groups of features matter for each class, and which can be dropped")

option(MODALFRONT_TESTS "Build the tests and benchmarks" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# An installed program finds the libraries that it was built with, such as a conda environment's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(GNUInstallDirs)
include(cmake/modules.cmake)

find_package(Threads REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

# Each module may use only those before it.
set(MODALFRONT_MODULES core table data learn search stats study store cluster report)
foreach(module IN LISTS MODALFRONT_MODULES)
  add_subdirectory(src/${module})
endforeach()
list(TRANSFORM MODALFRONT_MODULES PREPEND modalfront_ OUTPUT_VARIABLE module_targets)

# Other programs get all modules as one shared library, so that they need not find HDF5, MPI and the
# rest. Our own program has them built in.
list(TRANSFORM module_targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE module_objects)
add_library(modalfront_library SHARED ${module_objects})
add_library(modalfront::modalfront ALIAS modalfront_library)
set_target_properties(modalfront_library PROPERTIES OUTPUT_NAME modalfront EXPORT_NAME modalfront
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(modalfront_library PUBLIC Eigen3::Eigen fmt::fmt PRIVATE ${module_targets})
target_include_directories(modalfront_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(modalfront_library INTERFACE cxx_std_20)

add_subdirectory(src/cli)
include(cmake/install.cmake)

if(MODALFRONT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
