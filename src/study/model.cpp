#include "modalfront/study/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "modalfront/table/text.hpp"

namespace modalfront::study {
namespace {

std::string describe_id(const data::TableSchema& table) {
  if (!table.id) return "by row order";
  return fmt::format(
      "{} {}{}", table.aggregated ? "aggregated by" : "by",
      table.id->heading ? table::quote(table.header[*table.id->heading].name) : "path",
      table.id->pattern.empty() ? "" : ", pattern " + table::quote(table.id->pattern));
}

}  // namespace

std::string describe_model(const Model& model, bool columns) {
  std::string text = model.generated ? "Its training data is generated.\n" : "";
  for (const std::string& sentence : model.account) text += sentence + '\n';
  text += "\nIt needs:\n";
  const auto needed = data::needed_headings(model.schema);
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (needed[i].empty()) continue;
    const data::TableSchema& table = model.schema.tables[model.schema.inputs[i].table];
    text += fmt::format("  {}: {} {} of a table like {} ({})\n", data::input_name(model.schema, i),
                        needed[i].size(), needed[i].size() == 1 ? "column" : "columns",
                        table::list_some(table.files, 2), describe_id(table));
    if (!columns) continue;
    for (const std::uint32_t c : needed[i]) text += "    " + table.header[c].name + '\n';
  }
  return text;
}

Answers predict(const Model& model, const data::NewTables& tables, bool every_class) {
  const data::NewItems items(model.schema, tables);
  Answers answers{items.ids(), {}, {}, {}, items.notes()};
  // Some rows at a time, so that the tables are not in memory twice.
  const std::size_t step = std::clamp<std::size_t>((1U << 19U) / model.medians.size(), 64, 16384);
  for (std::size_t first = 0; first < answers.ids.size(); first += step) {
    Eigen::MatrixXd values = items.values(first, std::min(step, answers.ids.size() - first));
    for (Eigen::Index c = 0; c < values.cols(); ++c) {
      for (double& x : values.col(c)) x = std::isnan(x) ? model.medians[c] : x;
    }
    const learn::Votes votes = model.classifier.vote(values);
    for (std::size_t row = 0; row < votes.rows; ++row) {
      const std::size_t winner = votes.winner(row);
      answers.labels.push_back(static_cast<std::uint8_t>(winner));
      answers.probabilities.push_back(votes.probability(row, winner));
      for (std::size_t label = 0; every_class && label < votes.classes; ++label) {
        answers.all_probabilities.push_back(votes.probability(row, label));
      }
    }
  }
  return answers;
}

}  // namespace modalfront::study
