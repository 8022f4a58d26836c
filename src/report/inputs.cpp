#include "modalfront/report/inputs.hpp"
#include "modalfront/study/columns.hpp"

namespace modalfront::report {

Table cells_table(const table::Table& read) {
  Table shown{"cells", "", read.rows(), {}};
  for (const table::SharedColumn& column : read.columns) {
    shown.columns.push_back(
        {column->name, column->name, Column::Role::number, [&column](std::size_t row) {
           return column->is_word(row) ? Cell(column->text(row))
                                       : Cell(Number{column->numbers[row]});
         }});
  }
  return shown;
}

Table values_table(const study::Plan& plan) {
  const data::Dataset& outline = plan.design.outline;
  Table shown{"values", "", outline.ids.size(), {}};
  const auto add = [&](const std::string& name, std::function<Cell(std::size_t)> cell) {
    shown.columns.push_back({name, name, Column::Role::number, std::move(cell)});
  };
  add("id", [&outline](std::size_t row) { return outline.ids[row]; });
  add("block", [&outline](std::size_t row) { return std::uint64_t{outline.blocks[row]} + 1; });
  add("fold", [&outline](std::size_t row) { return std::uint64_t{outline.folds[row]} + 1; });
  for (Eigen::Index c = 0; c < plan.values.cols(); ++c) {
    add(study::full_name(outline.columns[c]), [&plan, c](std::size_t row) {
      return Number{plan.values(static_cast<Eigen::Index>(row), c)};
    });
  }
  return shown;
}

}  // namespace modalfront::report
