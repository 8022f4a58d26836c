#pragma once

namespace modalfront {

/// Gives the heap's free pages back to the system. glibc keeps them unless it is asked.
void return_freed_memory();

}  // namespace modalfront
