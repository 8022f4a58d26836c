#pragma once

#include <bitset>
#include <span>

namespace modalfront::cluster {

using CoreSet = std::bitset<4096>;

/// The cores that this process may run on. Launchers pin ranks, and hardware_concurrency() does
/// not notice.
CoreSet own_cores();

/// How many cores fall to one rank when each core is dealt to one of the host's ranks that may use
/// it. At least 1.
unsigned share_of_cores(std::span<const CoreSet> ranks, std::size_t rank);

/// That share, within what SLURM or a container's CPU quota grants.
unsigned default_threads(std::span<const CoreSet> ranks, std::size_t rank);

}  // namespace modalfront::cluster
