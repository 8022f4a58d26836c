#pragma once

#include <iosfwd>
#include <span>

#include "report/gallery.hpp"

namespace modalfront::report {

/// How every version's page begins, so that `write_report` knows which index.html it may replace.
inline constexpr std::string_view page_start = "<!DOCTYPE html><!-- A modalfront report. -->";

/// A part of the page, with a link at the top.
struct Section {
  std::string id;
  std::string title;
  std::string body;  ///< HTML.
};

/// index.html, which needs no other file. `leading` comes straight after the findings, and
/// `figures` has an entry for each study that scores groups.
void write_page(const Analysis& analysis, std::span<const Section> leading,
                std::span<const StudyFigures> figures, std::ostream& out);

}  // namespace modalfront::report
