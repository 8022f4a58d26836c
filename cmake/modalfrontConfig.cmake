# find_package(modalfront) gives the target modalfront::modalfront.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/modalfrontTargets.cmake)
