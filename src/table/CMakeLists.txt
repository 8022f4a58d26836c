find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

modalfront_module(table PUBLIC modalfront_core
                  PRIVATE HDF5::HDF5 ICU::uc ICU::i18n pugixml::pugixml ZLIB::ZLIB)
