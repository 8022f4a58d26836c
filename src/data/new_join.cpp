// With no labels to list the items, they are those that any of the new tables names.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "data/keys.hpp"
#include "data/new_sheet.hpp"
#include "modalfront/core/counts.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

const std::string& file_of(const NewSheet& sheet) { return sheet.rows.table.file(); }

class NewJoin {
 public:
  NewJoin(const Schema& schema, const NewSheet* listed, std::span<NewSheet> sheets)
      : sheets_(sheets), listed_(listed != nullptr), anchor_(listed) {
    const bool any_ids = std::ranges::any_of(sheets, &NewSheet::has_ids);
    for (const NewSheet& sheet : sheets) {
      const bool lost_id = !sheet.has_ids && sheet.schema->id;
      if (lost_id && (listed_ || sheets.size() > 1)) {
        throw InputError(
            "{} has no column {}, which joins it to the other tables; name the id with --id",
            file_of(sheet), table::quote(sheet.schema->header[*sheet.schema->id->heading].name));
      }
      const bool labels =
          sheet.schema->files == schema.tables[0].files && !sheet.schema->aggregated;
      if (anchor_ == nullptr && (!any_ids || (sheet.has_ids && (labels || !sheet.schema->id)))) {
        anchor_ = &sheet;
      }
    }
  }

  std::vector<std::string> join(MissingItems missing_items, std::vector<std::string>& notes) && {
    if (anchor_ != nullptr) list_anchor(notes);
    for (NewSheet& sheet : sheets_) {
      if (sheet.has_ids) join_by_id(sheet);
    }
    for (NewSheet& sheet : sheets_) {
      if (!sheet.has_ids) join_by_order(sheet);
      sheet.row_of_item.resize(ids_.size(), no_row);
    }
    if (ids_.empty())
      throw InputError("{} has no rows", file_of(anchor_ != nullptr ? *anchor_ : sheets_[0]));
    settle_lacking(missing_items, notes);
    return std::move(ids_);
  }

 private:
  static std::string id_at(const NewSheet& sheet, std::size_t row) {
    std::string id = sheet.rows.table.columns[0]->text(row);
    if (id.empty() && !sheet.rows.empty[row]) {
      throw InputError("{}: this row has values but no id", sheet.rows.table.where(row));
    }
    if (!table::is_utf8(id)) require_utf8(id, sheet.rows.table.where(row));
    return id;
  }

  /// A row that is blank in every table is spacing, and has no number.
  bool is_spacing(std::size_t row) const {
    return anchor_->blank[row] && std::ranges::all_of(sheets_, [&](const NewSheet& sheet) {
             return sheet.has_ids || sheet.blank.size() != anchor_->blank.size() ||
                    sheet.blank[row];
           });
  }

  void list_anchor(std::vector<std::string>& notes) {
    std::size_t spacing = 0;
    for (std::uint32_t row = 0; row < anchor_->rows.table.rows(); ++row) {
      if (is_spacing(row)) {
        ++spacing;
        continue;
      }
      std::string id = anchor_->has_ids ? id_at(*anchor_, row) : std::to_string(ids_.size() + 1);
      if (id.empty() || (anchor_->has_ids && known_.add(canonical(id)) < ids_.size())) continue;
      ids_.push_back(std::move(id));
      anchor_rows_.push_back(row);
    }
    if (anchor_->has_ids) return;
    notes.push_back(
        fmt::format("Found no ids, so the rows are numbered from 1{}.",
                    spacing == 0 ? "" : ", passing over " + count_of(spacing, "empty row")));
  }

  void join_by_id(NewSheet& sheet) {
    const table::Table& rows = sheet.rows.table;
    for (std::uint32_t row = 0, next = 0; row < rows.rows(); ++row) {
      std::string id = id_at(sheet, row);
      if (id.empty()) continue;
      // Tables that were written in step need no look-up.
      std::optional<std::uint32_t> item = next++;
      if (*item >= ids_.size() || ids_[*item] != id) {
        item = listed_ ? known_.find(canonical(id)) : known_.add(canonical(id));
      }
      if (!item) {
        unlisted_.push_back(std::move(id));
        continue;
      }
      if (*item == ids_.size()) ids_.push_back(id);
      if (sheet.rows.empty[row]) continue;
      sheet.row_of_item.resize(ids_.size(), no_row);
      const std::uint32_t earlier = std::exchange(sheet.row_of_item[*item], row);
      if (earlier == no_row) continue;
      throw InputError("{}: the id {} already has a row, {}; give each item one, as in training",
                       rows.where(row), table::quote(id), rows.where(earlier));
    }
  }

  void join_by_order(NewSheet& sheet) {
    if (anchor_ == nullptr) {
      throw InputError(
          "{} has no ids, and in training its rows were those of the labels. Name a table that "
          "lists their ids in order with --items",
          file_of(sheet));
    }
    const auto rows = rows_in_order(anchor_->blank, sheet.blank, anchor_rows_);
    if (!rows) {
      throw InputError("{} has {} and {} has {}, so they cannot join by row order", file_of(sheet),
                       count_of(sheet.blank.size(), "row"), file_of(*anchor_),
                       anchor_->blank.size());
    }
    for (const std::uint32_t row : *rows)
      sheet.row_of_item.push_back(sheet.rows.empty[row] ? no_row : row);
  }

  /// An id that misses only by its spelling must not be taken for another item.
  void refuse_near_misses(const std::vector<bool>& whole) const {
    std::unordered_map<std::string, std::size_t> loosely;
    for (std::size_t i = 0; i < ids_.size() + unlisted_.size(); ++i) {
      if (i < ids_.size() && whole[i]) continue;
      const std::string& id = i < ids_.size() ? ids_[i] : unlisted_[i - ids_.size()];
      const std::size_t first = loosely.try_emplace(table::loose(canonical(id)), i).first->second;
      if (first == i || first >= ids_.size()) continue;
      if (i < ids_.size() && std::ranges::any_of(sheets_, [&](const NewSheet& sheet) {
            return sheet.row_of_item[i] != no_row && sheet.row_of_item[first] != no_row;
          })) {
        continue;  // One table has both, so they are two items.
      }
      throw InputError("the ids {} and {} differ only in case or spaces; correct one",
                       table::quote(ids_[first]), table::quote(id));
    }
  }

  void settle_lacking(MissingItems missing_items, std::vector<std::string>& notes) {
    std::vector<bool> whole(ids_.size(), true);
    std::vector<std::string> findings;
    for (const NewSheet& sheet : sheets_) {
      std::vector<std::string> lacking;
      for (std::size_t i = 0; i < ids_.size(); ++i) {
        if (sheet.row_of_item[i] != no_row) continue;
        whole[i] = false;
        lacking.push_back(table::quote(ids_[i]));
      }
      if (lacking.empty()) continue;
      findings.push_back(fmt::format("{} has no row, or an empty one, for {} of the {} ({})",
                                     file_of(sheet), lacking.size(), count_of(ids_.size(), "item"),
                                     table::list_some(lacking, 3)));
      if (lacking.size() == ids_.size()) throw InputError("{}; check its ids", findings.back());
    }
    if (findings.empty()) return;
    refuse_near_misses(whole);
    if (missing_items == MissingItems::refuse) {
      throw InputError(
          "{}. Add --missing-items drop to leave them out, or --missing-items impute to give them "
          "medians",
          findings[0]);
    }
    const bool drop = missing_items == MissingItems::drop;
    for (const std::string& finding : findings) {
      notes.push_back(finding + (drop ? "; they are left out." : "; they take medians there."));
    }
    if (!drop) return;
    const auto keep_whole = [&](auto& values) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < whole.size(); ++i) {
        if (whole[i]) std::swap(values[kept++], values[i]);
      }
      values.resize(kept);
    };
    keep_whole(ids_);
    for (NewSheet& sheet : sheets_) keep_whole(sheet.row_of_item);
    if (ids_.empty()) throw InputError("no item is in every table: {}", findings[0]);
  }

  std::span<NewSheet> sheets_;
  bool listed_;
  const NewSheet* anchor_;  ///< The table whose rows those without ids follow, if there is one.
  std::vector<std::uint32_t> anchor_rows_;
  std::vector<std::string> ids_, unlisted_;
  table::Dictionary known_;
};

}  // namespace

std::vector<std::string> join_new_sheets(const Schema& schema, MissingItems missing_items,
                                         const NewSheet* listed, std::span<NewSheet> sheets,
                                         std::vector<std::string>& notes) {
  return NewJoin(schema, listed, sheets).join(missing_items, notes);
}

}  // namespace modalfront::data
