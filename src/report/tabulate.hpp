#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "modalfront/report/table.hpp"

namespace modalfront::report {

inline Number probability(double p) { return {.value = p, .probability = true}; }
inline Number estimate(double mean, double sd, int decimals = 3) { return {mean, decimals, sd}; }

/// Declares a table over a list of rows, one call a column. A column's heading is its name with
/// spaces, unless another follows a bar: "p_value|p".
template <class Row>
class Tabulate {
 public:
  using Get = std::function<Cell(const Row&)>;

  Tabulate(std::string name, std::string caption, std::vector<Row> rows)
      : table_{std::move(name), std::move(caption), rows.size(), {}},
        rows_(std::make_shared<const std::vector<Row>>(std::move(rows))) {}

  Tabulate& key(std::string_view name, Get get) {
    return add(name, Column::Role::key, std::move(get));
  }
  Tabulate& text(std::string_view name, Get get) {
    return add(name, Column::Role::text, std::move(get));
  }
  Tabulate& number(std::string_view name, Get get) {
    return add(name, Column::Role::number, std::move(get));
  }
  Tabulate& estimate(std::string_view name, Get get) {
    return add(name, Column::Role::estimate, std::move(get));
  }

  /// For a column that is named by the user's text.
  Tabulate& column(std::string name, std::string heading, Column::Role role, Get get) {
    table_.columns.push_back(
        {std::move(name), std::move(heading), role,
         [rows = rows_, get = std::move(get)](std::size_t row) { return get((*rows)[row]); }});
    return *this;
  }

  Table table() const { return table_; }

 private:
  Tabulate& add(std::string_view name, Column::Role role, Get get) {
    const std::size_t bar = name.find('|');
    std::string heading(bar == std::string_view::npos ? name : name.substr(bar + 1));
    std::ranges::replace(heading, '_', ' ');
    return column(std::string(name.substr(0, bar)), std::move(heading), role, std::move(get));
  }

  Table table_;
  std::shared_ptr<const std::vector<Row>> rows_;
};

}  // namespace modalfront::report
