# What `cmake --install` puts in place, and the Debian package that `cpack` makes of it.
include(CMakePackageConfigHelpers)

install(TARGETS modalfront)
install(TARGETS modalfront_library EXPORT modalfront)
install(DIRECTORY include/modalfront TYPE INCLUDE)
# `submit` looks for share/modalfront/slurm beside the program's own folder.
install(DIRECTORY experiments jobs slurm DESTINATION share/modalfront USE_SOURCE_PERMISSIONS)
install(FILES README.md CHANGELOG.md CITATION.cff LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/modalfront)
install(EXPORT modalfront NAMESPACE modalfront:: FILE modalfrontTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(modalfrontConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/modalfrontConfig.cmake ${PROJECT_BINARY_DIR}/modalfrontConfigVersion.cmake
        DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The modalfront authors")
set(CPACK_PACKAGE_DESCRIPTION "Multi-objective feature selection and comparison of feature groups,
on one machine or over MPI and SLURM. The program, its library and its manual.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
# The library's headers include these two.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libeigen3-dev, libfmt-dev")
include(CPack)
