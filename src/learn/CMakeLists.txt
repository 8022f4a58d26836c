find_package(PkgConfig REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy libhwy-contrib)

find_path(LIBSVM_INCLUDE_DIR svm.h PATH_SUFFIXES libsvm REQUIRED)
find_library(LIBSVM_LIBRARY svm REQUIRED)

modalfront_module(learn PUBLIC modalfront_core Eigen3::Eigen
                        PRIVATE modalfront_data PkgConfig::HIGHWAY ${LIBSVM_LIBRARY})
target_include_directories(modalfront_learn SYSTEM PRIVATE ${LIBSVM_INCLUDE_DIR})
# Highway includes this file again for each instruction set. What is scalar in it is meant to be.
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize
                                                   SKIP_UNITY_BUILD_INCLUSION ON)
# Likewise. Its plain loops can be vectorised only if they need not trap or set errno.
set_source_files_properties(dense.cpp PROPERTIES COMPILE_OPTIONS "-fno-trapping-math;-fno-math-errno"
                                                 SKIP_UNITY_BUILD_INCLUSION ON)
