find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(ZLIB REQUIRED)

modalfront_module(table PUBLIC modalfront_core PRIVATE ICU::uc ICU::i18n ZLIB::ZLIB)
