find_package(ZLIB REQUIRED)
modalfront_module(report PUBLIC modalfront_study modalfront_stats PRIVATE ZLIB::ZLIB)

# The page's style and script are compiled in, so that the program needs no files beside it.
file(READ report.css page_style)
file(READ report.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.css report.js)
configure_file(report_assets.hpp.in report_assets.hpp @ONLY)
target_include_directories(modalfront_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
