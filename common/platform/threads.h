#pragma once

#include <cstddef>
#include <functional>

namespace reprlint::os {

// How many threads to use when `wanted` were asked for, where 0 is one for each core. Under a limit
// on memory it is as many as leave room for the work.
unsigned usable_threads(unsigned wanted);

// Calls `work` once with each number below `count`, on up to usable_threads(threads) threads, this
// one among them. It makes do with those that the system grants. After an exception no more calls
// start, and the first is thrown again once all have returned.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work);

}  // namespace reprlint::os
