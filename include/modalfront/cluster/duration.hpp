#pragma once

#include <string>
#include <string_view>

namespace modalfront::cluster {

/// Seconds, from "90", "90s", "1.5h", "1h30m" or "2d", or from SLURM's MM:SS, HH:MM:SS and
/// D-HH[:MM[:SS]]. Throws InputError.
double parse_duration(std::string_view text);

/// Such as "0.4 s", "12 min" or "3 h 20 min".
std::string format_duration(double seconds);

}  // namespace modalfront::cluster
