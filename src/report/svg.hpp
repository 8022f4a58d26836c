// Drawing. Styles are attributes, never CSS, so that any converter or editor shows the same figure.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace modalfront::report {

// The accents are from Okabe and Ito's palette, which colour-blind readers can tell apart.
inline constexpr std::string_view ink = "#1a1a1a";
inline constexpr std::string_view faint_ink = "#5f6368";
inline constexpr std::string_view rule_grey = "#e4e6e8";
inline constexpr std::string_view blue = "#0072b2";
inline constexpr std::string_view pale_blue = "#8fbfdc";
inline constexpr std::string_view orange = "#e69f00";
inline constexpr std::string_view vermilion = "#d55e00";

struct Spot {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

struct Font {
  double size = 11;
  std::string_view anchor = "start";  ///< Or "middle" or "end".
  std::string_view colour = ink;
  bool bold = false;
  int angle = 0;
};

struct Pen {
  std::string_view colour = ink;
  double width = 1;
  bool dashed = false;
};

/// Points, with what the page shows when the reader hovers over one.
struct Dots {
  std::string fields;  ///< The values' names, separated by tabs.
  std::vector<Spot> spots = {};
  std::string values = {};

  /// `line` has the point's values, separated by tabs; users' text in it must be `one_line`.
  void add(Spot spot, std::string_view line);
};

/// About how wide a text is drawn.
double text_width(std::string_view text, double size = 11);

/// A name, cut short if it would crowd out the figure.
std::string label(std::string_view name);

/// The width that the widest of these names' labels needs.
double label_width(std::span<const std::string> names);

/// A figure with a title above and notes below. It escapes all text, and grows to hold both.
class Svg {
 public:
  static constexpr double top = 30;  ///< Where the room below the title begins.

  Svg(std::string title, bool generated) : title_(std::move(title)), generated_(generated) {}

  /// `at` is the middle of the line's height.
  void text(Spot at, std::string_view text, const Font& font = {});
  /// `tip` is shown on hover. `pick` names the study, class and group that a click selects.
  void rect(Box box, std::string_view fill, std::string_view tip = "", std::string_view pick = "");
  void line(std::span<const Spot> spots, const Pen& pen);
  void line(Spot from, Spot to, const Pen& pen);
  void area(std::span<const Spot> spots, std::string_view fill, double opacity);
  /// The pen's width is their diameter.
  void dots(const Dots& dots, const Pen& pen, bool square = false);
  /// A dot and its meaning; returns where the next one can go.
  Spot legend(Spot at, std::string_view meaning, std::string_view colour, bool square = false);

  /// The document, for a drawing that ends at `corner`.
  std::string finish(Spot corner, std::string_view note = "");

 private:
  void trace(std::span<const Spot> spots);

  std::string title_;
  bool generated_;
  std::string body_;
};

struct Axis {
  std::string title;
  double low = 0;
  double high = 1;
  double step = 0.2;
};

/// An axis with round ticks that covers the range.
Axis round_axis(std::string title, double low, double high);

/// A plotting area.
struct Panel {
  Box box;
  Axis x;
  Axis y;

  Spot at(double x_value, double y_value) const;
  /// The grid and both axes. An axis without a title gets no labels, and one without a step no
  /// grid.
  void draw(Svg& svg, std::string_view heading = "") const;
};

}  // namespace modalfront::report
