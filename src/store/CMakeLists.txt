find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)

modalfront_module(store PUBLIC modalfront_study PRIVATE cereal::cereal HDF5::HDF5 PkgConfig::xxhash
                  Threads::Threads)
