#include <charconv>

#include "modalfront/core/error.hpp"
#include "modalfront/store/ledger.hpp"

namespace modalfront::store {

Shard Shard::parse(std::string_view text) {
  const auto number = [](std::string_view digits) {
    std::uint32_t value = 0;
    const char* end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, value).ptr == end ? value : 0;
  };
  const std::size_t slash = text.find('/');
  if (slash != std::string_view::npos) {
    const Shard shard{number(text.substr(0, slash)), number(text.substr(slash + 1))};
    if (shard.index >= 1 && shard.index <= shard.count) return shard;
  }
  throw InputError("'{}' is not a shard. Write I/N, with I from 1 to N, as in 2/8.", text);
}

std::filesystem::path Shard::file_for(const std::filesystem::path& whole) const {
  if (count == 1) return whole;
  std::string stem = whole.string();
  if (stem.ends_with(".h5")) stem.resize(stem.size() - 3);
  return fmt::format("{}.shard-{}-of-{}.h5", stem, index, count);
}

bool Shard::holds(const study::Task& task) const {
  if (count == 1) return true;
  // Repetitions are dealt out in turn, which evens the shards out better than hashing them too.
  const Seed first =
      derive(static_cast<Seed>(task.kind), task.study, task.class_name, task.split, task.group);
  return (first % count + task.repetition) % count == index - 1;
}

}  // namespace modalfront::store
