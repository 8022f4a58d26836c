#include "table/sample.hpp"

#include <algorithm>
#include <map>

#include "table/records.hpp"

namespace modalfront::table {
namespace {

constexpr std::size_t sampled_rows = 200;

Sample cut_sample(std::string_view text, bool last, char separator, Sample::Row at) {
  Sample sample;
  sample.separator = separator;
  std::map<std::size_t, std::size_t> widths;
  Record record;
  while (at.offset < text.size() && sample.rows.size() < sampled_rows &&
         cut_record(text.substr(at.offset), last, separator, record) == Cut::done) {
    if (!record.cells.empty()) {
      Sample::Row& row = sample.rows.emplace_back(at);
      row.cells.assign(record.cells.begin(), record.cells.end());
      row.filled = row.cells.size() - std::ranges::count(row.cells, "");
      if (!row.cells[0].starts_with("# ")) ++widths[row.cells.size()];
    }
    at.offset += record.bytes;
    at.line += record.lines;
  }
  sample.end = at;
  for (const auto& [width, count] : widths) {
    if (count < sample.agreeing) continue;
    sample.width = width;
    sample.agreeing = count;
  }
  return sample;
}

double share_of_numbers(const Sample& sample) {
  const std::vector<std::string>& cells = sample.rows.back().cells;
  return static_cast<double>(std::ranges::count_if(cells, could_be_number)) /
         static_cast<double>(cells.size());
}

/// Where the line after the one at `at` starts.
void skip_line(std::string_view text, Sample::Row& at) {
  const std::size_t end = std::min(text.find_first_of("\r\n", at.offset), text.size());
  at.offset = std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  ++at.line;
}

}  // namespace

Sample take_sample(std::string_view start, bool last, const ReadOptions& options) {
  Sample::Row at;
  std::optional<char> given = options.separator;
  // Excel's own way to name the separator.
  const bool names_separator = start.starts_with("sep=") && start.find_first_of("\r\n") == 5;
  if (names_separator && !given) given = start[4];
  const std::size_t skipped = std::max(options.skip.value_or(0), names_separator ? 1U : 0U);
  while (at.line <= skipped && at.offset < start.size()) skip_line(start, at);
  if (given) return cut_sample(start, last, *given, at);

  Sample best = cut_sample(start, last, ',', at);
  for (const char separator : {';', '\t', '|', ' '}) {
    if (start.find(separator) == std::string_view::npos) continue;
    if (separator == ' ' && best.width > 1) continue;
    Sample other = cut_sample(start, last, separator, at);
    if (other.width < 2 || (separator == ' ' && share_of_numbers(other) < 0.5)) continue;
    if (best.width < 2 || other.agreeing > best.agreeing ||
        (other.agreeing == best.agreeing && share_of_numbers(other) > share_of_numbers(best))) {
      best = std::move(other);
    }
  }
  // One name above rows such as 1,5 is one column with decimal commas.
  if (best.separator == ',' && best.width == 2 && best.rows[0].cells.size() == 1 &&
      std::all_of(best.rows.begin() + 1, best.rows.end(), [](const Sample::Row& row) {
        return row.cells.size() == 1 ||
               (row.cells.size() == 2 &&
                parse_number(row.cells[0] + ',' + row.cells[1], Marks::comma));
      })) {
    return cut_sample(start, last, ';', at);
  }
  return best;
}

Marks find_marks(const Sample& sample, std::size_t first) {
  std::size_t points = 0, commas = 0;
  for (std::size_t r = first; r < sample.rows.size() && points + commas < 1000; ++r) {
    for (const std::string& cell : sample.rows[r].cells) {
      if (cell.find_first_of(".,") == std::string::npos) continue;
      const bool point = parse_number(cell, Marks::point).has_value();
      const bool comma = parse_number(cell, Marks::comma).has_value();
      if (point != comma) ++(point ? points : commas);
    }
  }
  if (commas > points) return Marks::comma;
  if (points > 0) return commas == 0 ? Marks::point : Marks::plain;
  // Semicolons are the habit of countries that write a thousand as 1.000.
  return sample.separator == ';' ? Marks::unsure : Marks::plain;
}

}  // namespace modalfront::table
