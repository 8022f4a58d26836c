#include "report/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "modalfront/report/table.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

/// To a tenth of a pixel. Large reports draw a million points, and this beats formatting a double.
void append_coordinate(std::string& out, double value) {
  const long tenths = std::lround(std::max(0.0, value) * 10);
  const fmt::format_int whole(tenths / 10);
  out.append(whole.data(), whole.size());
  if (tenths % 10 != 0) out.append({'.', static_cast<char>('0' + tenths % 10)});
}

void append_spot(std::string& out, char command, Spot spot) {
  out += command;
  append_coordinate(out, spot.x);
  out += ' ';
  append_coordinate(out, spot.y);
}

std::vector<double> ticks(const Axis& axis) {
  std::vector<double> values;
  for (int i = 0; axis.step > 0 && axis.low + i * axis.step <= axis.high + axis.step / 100; ++i) {
    values.push_back(axis.low + i * axis.step);
  }
  return values;
}

std::string tick_label(const Axis& axis, double value) {
  if (axis.step >= 1) return with_commas(std::lround(value));
  return display(Number{value, axis.step > 0.099 ? 1 : axis.step > 0.0099 ? 2 : 3});
}

}  // namespace

void Dots::add(Spot spot, std::string_view line) {
  spots.push_back(spot);
  values += '\n';
  values += line;
}

double text_width(std::string_view text, double size) {
  double ems = 0.54 * static_cast<double>(display_width(text));
  for (const char letter : text) {
    if ((letter >= 'A' && letter <= 'Z') || letter == 'm' || letter == 'w') ems += 0.22;
    if (std::string_view(" .,:/fijlrt").find(letter) != std::string_view::npos) ems -= 0.24;
  }
  return ems * size;
}

std::string label(std::string_view name) {
  // Long names tend to differ at the end, so the middle goes.
  constexpr std::size_t kept = 22;
  if (display_width(name) <= 2 * kept + 1) return std::string(name);
  const auto boundary = [&](std::size_t at) {
    while (at > 0 && (static_cast<unsigned char>(name[at]) & 0xc0U) == 0x80) --at;
    return at;
  };
  return fmt::format("{}…{}", name.substr(0, boundary(kept)),
                     name.substr(boundary(name.size() - kept)));
}

double label_width(std::span<const std::string> names) {
  double widest = 0;
  for (const std::string& name : names) widest = std::max(widest, text_width(label(name)));
  return std::ceil(widest);
}

void Svg::text(Spot at, std::string_view text, const Font& font) {
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}")", at.x, at.y + 0.35 * font.size);
  if (font.size != Font().size) body_ += fmt::format(R"( font-size="{}")", font.size);
  if (font.anchor != Font().anchor) body_ += fmt::format(R"( text-anchor="{}")", font.anchor);
  if (font.colour != ink) body_ += fmt::format(R"( fill="{}")", font.colour);
  if (font.bold) body_ += R"( font-weight="bold")";
  if (font.angle != 0)
    body_ += fmt::format(R"x( transform="rotate({} {:.1f} {:.1f})")x", font.angle, at.x, at.y);
  body_ += '>' + escape_markup(text) + "</text>";
}

void Svg::rect(Box box, std::string_view fill, std::string_view tip, std::string_view pick) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}")",
                       box.x, box.y, std::max(0.0, box.width), box.height, fill);
  if (!pick.empty()) body_ += fmt::format(R"( data-pick="{}")", pick);
  body_ += tip.empty() ? "/>" : "><title>" + escape_markup(tip) + "</title></rect>";
}

void Svg::trace(std::span<const Spot> spots) {
  body_ += R"(<path d=")";
  for (const Spot& spot : spots) append_spot(body_, &spot == spots.data() ? 'M' : 'L', spot);
}

void Svg::line(std::span<const Spot> spots, const Pen& pen) {
  trace(spots);
  body_ += fmt::format(R"(" fill="none" stroke="{}" stroke-width="{}"{}/>)", pen.colour, pen.width,
                       pen.dashed ? R"( stroke-dasharray="4 3")" : "");
}

void Svg::line(Spot from, Spot to, const Pen& pen) { line(std::array{from, to}, pen); }

void Svg::area(std::span<const Spot> spots, std::string_view fill, double opacity) {
  trace(spots);
  body_ += fmt::format(R"(Z" fill="{}" fill-opacity="{}"/>)", fill, opacity);
}

// One path of tiny strokes takes a fifth of the bytes of as many circles. report.js reads the
// positions back from the path, and their values from its description.
void Svg::dots(const Dots& dots, const Pen& pen, bool square) {
  if (dots.spots.empty()) return;
  body_ += R"(<path d=")";
  for (const Spot& spot : dots.spots) {
    append_spot(body_, 'M', spot);
    body_ += "h.01";
  }
  body_ += fmt::format(R"(" stroke="{}" stroke-width="{}" stroke-linecap="{}")", pen.colour,
                       pen.width, square ? "square" : "round");
  body_ += dots.fields.empty()
               ? "/>"
               : "><desc>" + escape_markup(dots.fields + dots.values, true) + "</desc></path>";
}

Spot Svg::legend(Spot at, std::string_view meaning, std::string_view colour, bool square) {
  dots({"", {{at.x + 4, at.y}}}, {colour, 7}, square);
  text({at.x + 13, at.y}, meaning);
  return {at.x + 30 + text_width(meaning), at.y};
}

std::string Svg::finish(Spot corner, std::string_view note) {
  const double width = std::ceil(std::max(corner.x, text_width(title_, 14)) + 8);
  text({1, 11}, title_, {.size = 13, .bold = true});
  double y = corner.y + 4;
  const auto across = static_cast<std::size_t>(width / 4.8);
  for (const std::string& line :
       wrap(fmt::format("{} {}", note, generated_ ? "Generated data." : ""), across)) {
    text({1, y += 13}, line, {.size = 10, .colour = faint_ink});
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
      R"(aria-label="{2}" font-family="Helvetica, Arial, sans-serif" font-size="11" fill="{3}">)"
      R"(<rect width="{0}" height="{1}" fill="#fff"/>{4}</svg>)",
      width, std::ceil(y + 9), escape_markup(title_), ink, body_);
}

Axis round_axis(std::string title, double low, double high) {
  double step = 0.001;
  for (int i = 0; (high - low) / step > 6; ++i) step *= i % 3 == 1 ? 2.5 : 2;  // 1, 2, 5, 10, ...
  const double first = std::floor(low / step + 1e-9);
  return {std::move(title), first * step, std::max(first + 1, std::ceil(high / step - 1e-9)) * step,
          step};
}

Spot Panel::at(double x_value, double y_value) const {
  return {box.x + box.width * (x_value - x.low) / (x.high - x.low),
          box.y + box.height * (y.high - y_value) / (y.high - y.low)};
}

void Panel::draw(Svg& svg, std::string_view heading) const {
  const double bottom = box.y + box.height;
  for (const double value : ticks(x)) {
    svg.line(at(value, y.low), at(value, y.high), {rule_grey});
    svg.text({at(value, 0).x, bottom + 12}, tick_label(x, value), {10, "middle", faint_ink});
  }
  for (const double value : ticks(y)) {
    svg.line(at(x.low, value), at(x.high, value), {rule_grey});
    if (!y.title.empty())
      svg.text({box.x - 7, at(0, value).y}, tick_label(y, value), {10, "end", faint_ink});
  }
  svg.line(std::array{at(x.low, y.high), at(x.low, y.low), at(x.high, y.low)}, {faint_ink});
  svg.text({box.x + box.width / 2, bottom + 29}, x.title, {.anchor = "middle"});
  if (!y.title.empty())
    svg.text({box.x - 44, box.y + box.height / 2}, y.title, {.anchor = "middle", .angle = -90});
  if (!heading.empty()) svg.text({box.x, box.y - 13}, heading);
}

}  // namespace modalfront::report
