#include "report/gallery.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <ostream>
#include <stdexcept>

#include "report/figures.hpp"
#include "report/folder.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

std::string deflate_to_base64(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::vector<Bytef> bytes(size + 2);
  if (compress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(), 6) !=
      Z_OK) {
    throw std::runtime_error("there is not enough memory to compress the figures");
  }
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string encoded;
  for (std::size_t bit = 0; bit < 8 * size; bit += 6) {  // Browsers need no padding.
    const unsigned pair = bytes[bit / 8] * 256U + bytes[bit / 8 + 1];
    encoded += digits[(pair >> (10 - bit % 8)) & 63U];
  }
  return encoded;
}

/// The matrices of a class, or across classes, side by side.
std::string draw_wilcoxon(const Analysis& analysis, const StudyResult& study,
                          const ClassResult* of_class, const std::filesystem::path& dir) {
  std::string both;
  for (const Family& family : analysis.comparisons()) {
    if (family.study != &study || family.of_class != of_class) continue;
    both += save(dir, fmt::format("wilcoxon-{}", family.measure), wilcoxon_map(analysis, family));
  }
  return both;
}

std::string draw_class(const Analysis& analysis, const StudyResult& study,
                       const ClassResult& of_class, const std::filesystem::path& dir) {
  std::string json;
  const auto add = [&](const std::string& key, const std::string& svg) {
    json += fmt::format(R"({}"{}":{})", json.empty() ? '{' : ',', key, json_string(svg));
  };
  add("floors", save(dir, "floors", floor_figure(analysis, study, of_class)));
  add("wilcoxon", draw_wilcoxon(analysis, study, &of_class, dir));
  // Like figures follow one another, so that compression finds what they share.
  const auto groups = file_names(study.targets);
  for (std::size_t g = 0; g < groups.size(); ++g) {
    add(fmt::format("features {}", g),
        save(dir, "features-" + groups[g], picks_figure(analysis, study, of_class.groups[g])));
  }
  const auto add_splits = [&](std::string_view kind, auto draw) {
    for (std::size_t g = 0; g < groups.size(); ++g) {
      for (const SplitResult& split : of_class.groups[g].splits) {
        add(fmt::format("{} {} {}", kind, g, split.number - 1),
            save(dir, fmt::format("{}-{}-split{}", kind, groups[g], split.number),
                 draw(analysis, study, of_class.groups[g], split)));
      }
    }
  };
  add_splits("fronts", fronts_figure);
  add_splits("convergence", convergence_figure);
  return deflate_to_base64(json + '}');
}

}  // namespace

std::string save(const std::filesystem::path& dir, const std::string& name, std::string svg) {
  const std::filesystem::path path = dir / (name + ".svg");
  if (!svg.empty()) {
    write_file(path, [&](std::ostream& out) { out << svg << '\n'; });
  } else if (is_regular_file(path)) {
    remove(path);  // An earlier report's figure must not pass for this one's.
  }
  return svg;
}

StudyFigures draw_study(const Analysis& analysis, const StudyResult& study,
                        const std::filesystem::path& dir) {
  StudyFigures figures{save(dir, "errors", error_map(analysis, study)),
                       save(dir, "scores", score_map(analysis, study)),
                       save(dir, "shares", shares_figure(analysis, study)),
                       save(dir, "gap", gap_figure(analysis, study)),
                       draw_wilcoxon(analysis, study, nullptr, dir),
                       {}};
  const auto classes = file_names(study.class_names());
  for (std::size_t c = 0; c < classes.size(); ++c) {
    figures.bundles.push_back(draw_class(analysis, study, study.classes[c], dir / classes[c]));
  }
  return figures;
}

}  // namespace modalfront::report
