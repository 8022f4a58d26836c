// Each item has hidden factors: one for each class that a source marks, and others that mean
// nothing. A column mixes a few of them with noise, and everything is partly the artist's.
#include "modalfront/data/synth.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace modalfront::data {
namespace {

struct Section {
  std::string_view name;  ///< A sub-group, or empty.
  std::size_t columns = 0;
  double informative = 0;  ///< The share of columns that measure a class's factor.
  bool binary = false;
};

struct Modality {
  std::string_view name;
  std::string_view source;  ///< Groups of one source measure the same hidden factors.
  /// How far each genre's own factor is shifted, in standard deviations.
  std::array<double, 5> marks{};
  std::vector<Section> sections;
};

struct Track {
  std::size_t genre = 0, style = 0, artist = 0;
};

struct Catalogue {
  std::vector<std::string_view> genres;
  std::vector<std::string_view> styles;  ///< Two a genre, or none.
  std::size_t tracks_per_class = 0;
  std::size_t most_by_an_artist = 0;
  std::vector<Modality> modalities;
};

Catalogue describe_shape(Shape shape) {
  Catalogue c;
  c.modalities = {
      {"audio",
       "sound",
       {0, 0, 2.6, 2.6, 2.6},
       {{"low_level", 560, .3}, {"semantic", 236, .25}, {"complexity", 112, .15}}},
      {"model",
       "sound",
       {0, 0, 2.6, 2.6, 2.6},
       {{"instruments", 128, .3}, {"moods", 136, .3}, {"various", 230, .3}}},
      {"symbolic",
       "score",
       {3.2, 0, 1.6, 1.6, 1.6},
       {{"pitch", 190, .3},
        {"melodic", 60, .2},
        {"chords", 95, .25},
        {"rhythm", 145, .3},
        {"tempo", 62, .2},
        {"instrument_presence", 175, .45, true},
        {"instruments", 34, .2},
        {"texture", 24, .2},
        {"dynamics", 4, 0}}},
      {"covers", "picture", {}, {{"", 100, 0}}},
      {"playlists", "listeners", {0, 0, 3.2, 3.2, 3.2}, {{"", 293, .5}}},
      {"lyrics", "words", {0, 3.2, 1.6, 1.6, 1.6}, {{"", shape == Shape::slac ? 87U : 219U, .4}}}};
  if (shape == Shape::lmd) {
    c.genres = {"Electronic", "Country", "Pop", "RnB", "Rock"};
    c.tracks_per_class = 315;
    c.most_by_an_artist = 7;
  } else if (shape == Shape::slac) {
    c.genres = {"Classical", "Rap", "Blues", "Jazz", "Rock"};
    c.styles = {"Baroque",           "Romantic", "Hardcore Rap", "Pop Rap",     "Modern Blues",
                "Traditional Blues", "Bop",      "Swing",        "Alternative", "Metal"};
    c.tracks_per_class = 25;
    c.most_by_an_artist = 3;
  } else {
    c.genres = {"Classical", "Rap", "Jazz", "Rock"};
    c.tracks_per_class = 75;
    c.most_by_an_artist = 3;
    constexpr std::array<std::size_t, 6> widths{32, 24, 28, 16, 16, 20};
    for (std::size_t m = 0; m < widths.size(); ++m) {
      c.modalities[m].sections = {{"", widths[m], c.modalities[m].name == "covers" ? 0 : .6}};
    }
  }
  return c;
}

/// Nearly a standard normal, from arithmetic that is the same everywhere.
double bell(Random& random) {
  const std::uint64_t bits = random.next();
  std::uint64_t sum = 0;
  for (unsigned shift = 0; shift < 64; shift += 16) sum += (bits >> shift) & 0xffffU;
  return (static_cast<double>(sum) - 131070) / 37837;
}

std::vector<Track> make_tracks(const Catalogue& catalogue, Seed seed) {
  Random random(derive(seed, "tracks"));
  const std::size_t styles = catalogue.styles.empty() ? 1 : 2;
  std::vector<Track> tracks;
  std::size_t artist = 0;
  for (std::size_t kind = 0; kind < catalogue.genres.size() * styles; ++kind) {
    for (std::size_t left = catalogue.tracks_per_class; left > 0; ++artist) {
      const std::size_t count = std::min(left, 1 + random.below(catalogue.most_by_an_artist));
      tracks.insert(tracks.end(), count, {kind / styles, kind % styles, artist});
      left -= count;
    }
  }
  random.shuffle(tracks);
  return tracks;
}

/// Unit noise for each track, 36% of whose variance is its artist's.
std::vector<double> artist_noise(const std::vector<Track>& tracks, Random& random) {
  std::vector<double> by_artist(tracks.size()), noise;
  for (double& x : by_artist) x = bell(random);
  noise.reserve(tracks.size());
  for (const Track& track : tracks)
    noise.push_back(0.6 * by_artist[track.artist] + 0.8 * bell(random));
  return noise;
}

using Factors = std::vector<std::vector<double>>;

Factors class_factors(const Catalogue& catalogue, const Modality& modality,
                      const std::vector<Track>& tracks, Seed seed) {
  Random random(derive(seed, "classes", modality.source));
  Factors factors;
  for (std::size_t genre = 0; genre < catalogue.genres.size(); ++genre) {
    const double mark = modality.marks[genre];
    for (int by_style = 0; mark > 0 && by_style <= (catalogue.styles.empty() ? 0 : 1); ++by_style) {
      std::vector<double>& factor = factors.emplace_back(artist_noise(tracks, random));
      for (std::size_t t = 0; t < tracks.size(); ++t) {
        if (tracks[t].genre != genre) continue;
        factor[t] += by_style == 0 ? mark : tracks[t].style == 0 ? 0.8 * mark : -0.8 * mark;
      }
    }
  }
  return factors;
}

/// Real features are measurements, heavy-tailed powers, counts, and histogram bins that are
/// mostly zero.
void write_cell(std::string& line, double x, std::size_t style) {
  const auto out = std::back_inserter(line);
  if (style == 0) {
    line += x > 0.6 ? ",1" : ",0";
  } else if (style == 1) {
    fmt::format_to(out, ",{}", static_cast<int>(std::max(0.0, 1.5 * x + 3)));
  } else if (style == 2) {
    fmt::format_to(out, ",{:.2g}", x > 0.2 ? (x - 0.2) / 8 : 0.0);
  } else if (style == 3) {
    fmt::format_to(out, ",{:.5g}", (x + 6) * (x + 6) * (x + 6));
  } else {
    fmt::format_to(out, ",{:.3f}", x);
  }
}

std::string track_id(std::size_t track) { return fmt::format("generated-{:04}", track + 1); }

void write_modality(const Catalogue& catalogue, const Modality& modality,
                    const std::vector<Track>& tracks, Seed seed, Synthetic& result) {
  const Factors marked = class_factors(catalogue, modality, tracks, seed);
  Random shared(derive(seed, "nuisance", modality.source));
  Factors nuisance(12);
  for (std::vector<double>& factor : nuisance) factor = artist_noise(tracks, shared);

  Random random(derive(seed, "columns", modality.name));
  std::string table = "id", subgroups = "column,subgroup\n";
  std::vector<std::string> lines(tracks.size());
  std::size_t next_factor = 0;
  for (const Section& section : modality.sections) {
    for (std::size_t c = 0; c < section.columns; ++c) {
      const std::string name =
          fmt::format("{}_{}", section.name.empty() ? modality.name : section.name, c + 1);
      table += ',' + name;
      subgroups += fmt::format("{},{}\n", name, section.name);
      const bool informative =
          static_cast<double>(c) < section.informative * static_cast<double>(section.columns);
      const std::vector<double>& other = nuisance[random.below(nuisance.size())];
      const std::vector<double>& main = informative ? marked[next_factor++ % marked.size()]
                                                    : nuisance[random.below(nuisance.size())];
      const double weight = informative ? 0.4 + 0.6 * random.uniform() : 0.5;
      const std::size_t style = section.binary ? 0 : 1 + random.below(6);
      const std::vector<double> noise = artist_noise(tracks, random);
      for (std::size_t t = 0; t < tracks.size(); ++t) {
        write_cell(lines[t], weight * main[t] + 0.3 * other[t] + 0.6 * noise[t], style);
      }
    }
  }
  table += '\n';
  for (std::size_t t = 0; t < tracks.size(); ++t) table += track_id(t) + lines[t] + '\n';
  result.files.push_back({fmt::format("{}.csv", modality.name), std::move(table)});
  if (modality.sections.size() > 1) {
    result.files.push_back({fmt::format("{}_subgroups.csv", modality.name), std::move(subgroups)});
  }
}

}  // namespace

Synthetic synthesise(Shape shape, Seed seed) {
  const Catalogue catalogue = describe_shape(shape);
  const std::vector<Track> tracks = make_tracks(catalogue, seed);
  const bool styled = !catalogue.styles.empty();
  std::string labels = styled ? "id,genre,subgenre,artist\n" : "id,genre,artist\n";
  for (std::size_t t = 0; t < tracks.size(); ++t) {
    labels += fmt::format("{},{},", track_id(t), catalogue.genres[tracks[t].genre]);
    if (styled)
      labels += fmt::format("{},", catalogue.styles[2 * tracks[t].genre + tracks[t].style]);
    labels += fmt::format("artist-{}\n", tracks[t].artist + 1);
  }
  Synthetic result;
  result.files.push_back({"labels.csv", std::move(labels)});
  for (const Modality& modality : catalogue.modalities) {
    write_modality(catalogue, modality, tracks, seed, result);
  }
  const std::vector<std::string_view>& genres = catalogue.genres;
  const std::string rest = fmt::format("{}", fmt::join(genres.begin() + 2, genres.end(), ", "));
  result.truth = {
      fmt::format("symbolic alone marks {}, and lyrics alone marks {}; no other group tells those "
                  "two apart.",
                  genres[0], genres[1]),
      fmt::format(
          "audio and model are copies: they measure the same hidden factors, which mark {}.", rest),
      "playlists marks the same genres independently; symbolic and lyrics mark them weakly.",
      shape == Shape::demo ? "covers is pure noise."
                           : "covers and symbolic/dynamics are pure noise.",
      "An artist's tracks are alike in every column, noise included."};
  if (styled)
    result.truth.emplace_back("A group that marks a genre also separates its sub-genres.");
  return result;
}

}  // namespace modalfront::data
