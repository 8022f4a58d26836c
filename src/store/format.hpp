// The HDF5 file, as docs/store.md describes it.
//
// What a released version wrote must open for ever. So a table's columns keep their names and
// meanings, a new kind of task gets new tables, and any addition raises `format_version`: an older
// program must refuse the file, since it would drop the addition when it next published. Read an
// addition only from files of its version or later, and add a fixture of the new version to
// tests/store/fixtures beside the old ones.
#pragma once

#include <hdf5.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "modalfront/store/ledger.hpp"

namespace modalfront::store {

inline constexpr const char* format_attribute = "modalfront_format";
inline constexpr const char* version_attribute = "program_version";
inline constexpr std::uint32_t format_version = 2;

std::uint32_t format_of(hid_t file);

/// The part of a design that says what to compute.
void write_experiment(hid_t file, const study::Design& design);
void read_experiment(hid_t file, study::Design& design);

/// The part of a design that combinations studies add. It is read last.
void write_cross_validations(hid_t file, const study::Design& design);
void read_cross_validations(hid_t file, study::Design& design);

void write_design(hid_t file, const study::Design& design);
study::Design read_design(hid_t file);

/// Results and failures.
void write_tasks(hid_t file, const Ledger& ledger);
void read_tasks(hid_t file, Ledger& ledger);

void write_checkpoints(hid_t file, const Ledger& ledger);
void read_checkpoints(hid_t file, Ledger& ledger);

/// The position of `name` in `names`, as a value of the enumeration that they spell.
template <class Enum, class Names>
Enum named(const Names& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::invalid_argument("'" + name + "' is not a known kind");
  return static_cast<Enum>(found - names.begin());
}

/// Finds things by name, for rows that come in the things' own order.
template <class Thing>
class Cursor {
 public:
  explicit Cursor(std::vector<Thing>& things) : things_(things) {}

  Thing& operator[](const std::string& name) {
    while (at_ < things_.size() && things_[at_].name != name) ++at_;
    if (at_ == things_.size()) throw std::invalid_argument("'" + name + "' is out of place");
    return things_[at_];
  }

 private:
  std::vector<Thing>& things_;
  std::size_t at_ = 0;
};

}  // namespace modalfront::store
