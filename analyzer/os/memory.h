#pragma once

#include <cstddef>
#include <span>

namespace reprlint::os {

// Zeroed address space that takes memory only where it is touched, and is never given back. It is
// made of huge pages where the system has them. Empty if the system refuses.
std::span<std::byte> reserve_memory(std::size_t size);

}  // namespace reprlint::os
