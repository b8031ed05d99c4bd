#include "analyzer/os/memory.h"

#include <sys/mman.h>

namespace reprlint::os {

std::span<std::byte> reserve_memory(std::size_t size) {
  void* start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return {};
#ifdef MADV_HUGEPAGE
  ::madvise(start, size, MADV_HUGEPAGE);
#endif
  return {static_cast<std::byte*>(start), size};
}

}  // namespace reprlint::os
