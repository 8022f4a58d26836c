#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "modalfront/table/read.hpp"

namespace modalfront::cli {

/// Parsing fills `options`, which must outlive the command. `group` heads them in the help.
inline void add_reading_options(CLI::App& command, table::ReadOptions& options, const char* group) {
  command
      .add_option_function<std::string>(
          "--separator",
          [&options](const std::string& text) {
            const auto separator = table::separator_named(text);
            if (!separator)
              throw CLI::ValidationError("--separator", "must be one character, tab or space");
            options.separator = *separator;
          },
          "One character, tab or space")
      ->group(group);
  command
      .add_option_function<std::string>(
          "--decimal", [&options](const std::string& text) { options.decimal = text[0]; },
          "The decimal mark")
      ->check(CLI::IsMember({".", ","}))
      ->group(group);
  command.add_option("--skip", options.skip, "Lines above the header")->group(group);
  command.add_option("--header", options.header, "Rows of names, 0 for none")->group(group);
  command.add_flag("--pad", options.pad, "End short rows with missing cells")->group(group);
  command.add_option("--encoding", options.encoding, "Such as windows-1252")->group(group);
  command.add_option("--missing", options.missing, "One more spelling of a missing value")
      ->allow_extra_args(false)
      ->group(group);
  command.add_option("--dataset", options.dataset, "In an HDF5 file, a data set or a group")
      ->group(group);
}

}  // namespace modalfront::cli
