#pragma once

#include <iosfwd>
#include <span>

#include "report/gallery.hpp"

namespace modalfront::report {

/// How every version's page begins, so that `write_report` knows which index.html it may replace.
inline constexpr std::string_view page_start = "<!DOCTYPE html><!-- A modalfront report. -->";

/// index.html, which needs no other file. `figures` has an entry for each study.
void write_page(const Analysis& analysis, std::span<const StudyFigures> figures, std::ostream& out);

}  // namespace modalfront::report
