#pragma once

#include <iosfwd>
#include <span>

#include "report/gallery.hpp"

namespace modalfront::report {

/// index.html, which needs no other file. `figures` has an entry for each study.
void write_page(const Analysis& analysis, std::span<const StudyFigures> figures, std::ostream& out);

}  // namespace modalfront::report
