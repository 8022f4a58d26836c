// The bytes of the journal's records and of messages between ranks: cereal's binary layout, in
// memory, with every length checked against what is left.
//
// The layout of a Record is part of the store's format. Each type is taken apart by a structured
// binding, so that a new field stops the build here until it has a place in the store.
#pragma once

#include <bit>
#include <cereal/cereal.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

#include "modalfront/store/ledger.hpp"

namespace modalfront::store {

static_assert(std::endian::native == std::endian::little, "the store's numbers are little-endian");

class Encoder : public cereal::OutputArchive<Encoder, cereal::AllowEmptyClassElision> {
 public:
  explicit Encoder(std::string& bytes) : OutputArchive(this), bytes_(bytes) {}

  void transfer(const void* data, std::size_t size) {
    if (size > 0) bytes_.append(static_cast<const char*>(data), size);
  }
  void check_length(std::uint64_t /*length*/) const {}

 private:
  std::string& bytes_;
};

class Decoder : public cereal::InputArchive<Decoder, cereal::AllowEmptyClassElision> {
 public:
  explicit Decoder(std::string_view bytes) : InputArchive(this), rest_(bytes) {}

  void transfer(void* data, std::size_t size) {
    check_length(size);
    if (size > 0) std::memcpy(data, rest_.data(), size);
    rest_.remove_prefix(size);
  }
  void check_length(std::uint64_t length) const {
    if (length > rest_.size()) throw std::invalid_argument("a record ends too soon");
  }
  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

template <class Archive>
concept OwnArchive = std::same_as<Archive, Encoder> || std::same_as<Archive, Decoder>;

template <OwnArchive Archive, class T>
  requires std::is_arithmetic_v<T>
void serialize(Archive& archive, T& number) {
  archive.transfer(&number, sizeof number);
}

template <OwnArchive Archive, class T>
void serialize(Archive& archive, cereal::BinaryData<T>& block) {
  archive.transfer(block.data, block.size);
}

template <OwnArchive Archive, class T>
void serialize(Archive& archive, cereal::SizeTag<T>& tag) {
  archive(tag.size);
  archive.check_length(tag.size);
}

template <OwnArchive Archive, class T>
void serialize(Archive& archive, cereal::NameValuePair<T>& pair) {
  archive(pair.value);
}

template <class T>
std::string encode(const T& value) {
  std::string bytes;
  Encoder{bytes}(value);
  return bytes;
}

/// Throws a std::exception unless `bytes` is exactly one T.
template <class T>
T decode(std::string_view bytes) {
  T value;
  Decoder decoder(bytes);
  decoder(value);
  if (!decoder.at_end()) throw std::invalid_argument("a record goes on too long");
  return value;
}

}  // namespace modalfront::store

CEREAL_SETUP_ARCHIVE_TRAITS(modalfront::store::Decoder, modalfront::store::Encoder)

#define MODALFRONT_FIELDS(Type, ...)              \
  template <class Archive>                        \
  void serialize(Archive& archive, Type& whole) { \
    auto& [__VA_ARGS__] = whole;                  \
    archive(__VA_ARGS__);                         \
  }

namespace modalfront::data {
MODALFRONT_FIELDS(Column, group, name)
MODALFRONT_FIELDS(Group, name, parent, columns)
MODALFRONT_FIELDS(Class, name, parent, items)
MODALFRONT_FIELDS(Sample, items, positive)
MODALFRONT_FIELDS(Split, train, validation, test)

/// An outline only: values are too large to copy, and travel in place.
template <class Archive>
void serialize(Archive& archive, Dataset& outline) {
  auto& [ids, values, columns, groups, classes, blocks, folds, fold_count] = outline;
  archive(ids, columns, groups, classes, blocks, folds, fold_count);
}
}  // namespace modalfront::data

namespace modalfront::study {
MODALFRONT_FIELDS(Cost, group, amount)
MODALFRONT_FIELDS(Study, name, kind, without, targets, classes, classifier, measure, mutation,
                  always, folds, repeats, tolerance, costs)
MODALFRONT_FIELDS(SearchSettings, population, generations, repetitions, strength, null_runs,
                  permutations)
MODALFRONT_FIELDS(ForestSettings, trees)
MODALFRONT_FIELDS(Experiment, seed, studies, search, forest)
MODALFRONT_FIELDS(Setting, key, value)
MODALFRONT_FIELDS(ClassSplit, class_name, number, split)
MODALFRONT_FIELDS(Folding, study, fold_count, folds)
MODALFRONT_FIELDS(Design, experiment, text, settings, generated, notes, outline, splits,
                  cross_validations)
MODALFRONT_FIELDS(Task, kind, study, class_name, split, group, repetition)
MODALFRONT_FIELDS(Point, subset, size, inside, validation, test)
MODALFRONT_FIELDS(Progress, evaluations, hypervolume, lowest_error)

/// Only the kinds of task that came with format 2 have predictions, so the others keep their bytes.
template <class Archive>
void serialize(Archive& archive, Result& result) {
  auto& [task, evaluations, seconds, front, trace, permutations, predictions] = result;
  archive(task, evaluations, seconds, front, trace, permutations);
  if (predicts(task.kind)) archive(predictions);
}
}  // namespace modalfront::study

namespace modalfront::store {
MODALFRONT_FIELDS(Failure, task, message)
MODALFRONT_FIELDS(Checkpoint, task, state)
}  // namespace modalfront::store
