modalfront_module(study PUBLIC modalfront_data modalfront_learn modalfront_search modalfront_stats)

# The experiment file and the data's fingerprints. yaml-cpp's target got its namespace in 0.8.
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
target_link_libraries(modalfront_study PRIVATE PkgConfig::XXHASH
                      $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
