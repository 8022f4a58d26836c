#include "study/checkpoint.hpp"

#include <cereal/archives/binary.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

namespace modalfront::study {
namespace {

template <class Archive>
void transfer_checkpoint(Archive archive, Unfinished& checkpoint) {
  Result& partial = checkpoint.partial;
  auto states = static_cast<std::uint8_t>(partial.trace.size());
  archive(checkpoint.search, partial.seconds, partial.permutations, states);
  partial.trace.resize(states);
  for (Progress& state : partial.trace) {
    archive(state.evaluations, state.hypervolume, state.lowest_error);
  }
}

}  // namespace

std::string checkpoint_bytes(Unfinished checkpoint) {
  std::ostringstream stream;
  transfer_checkpoint(cereal::BinaryOutputArchive(stream), checkpoint);
  return std::move(stream).str();
}

Unfinished checkpoint_from(const std::string& bytes) {
  std::istringstream stream(bytes);
  Unfinished checkpoint;
  transfer_checkpoint(cereal::BinaryInputArchive(stream), checkpoint);
  return checkpoint;
}

}  // namespace modalfront::study
