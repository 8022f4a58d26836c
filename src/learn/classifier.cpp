#include "modalfront/learn/classifier.hpp"

#include "modalfront/core/error.hpp"

namespace modalfront::learn {

class Voter::Engine : public Forest {
 public:
  using Forest::Forest;
};

std::vector<std::string_view> classifier_names() { return {"forest"}; }
std::vector<std::string_view> reduction_names() { return {}; }
bool is_classifier(std::string_view name) { return name == "forest"; }
std::string classifier_choices() { return "forest"; }

void check_limits(std::string_view name, std::size_t /*rows*/, std::size_t /*columns*/) {
  if (!is_classifier(name)) {
    throw InputError("the classifier must be {}, not '{}'", classifier_choices(), name);
  }
}

Voter::Voter(const Training& training, const Queries& queries, const ClassifierOptions& options) {
  check_limits(options.name, training.rows(), 1);
  engine_ = std::make_unique<Engine>(
      training, queries, ForestOptions{options.seed, options.trees, options.reuse_bytes});
}

Voter::Voter(Voter&&) noexcept = default;
Voter& Voter::operator=(Voter&&) noexcept = default;
Voter::~Voter() = default;

const Votes& Voter::vote(const Bitset& subset) { return engine_->vote(subset); }
std::string Voter::choice() const { return "forest"; }

}  // namespace modalfront::learn
