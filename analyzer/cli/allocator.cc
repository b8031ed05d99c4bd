// The executable's `new` and `delete`. A scan makes millions of small objects and keeps most until
// it exits, so nothing is coalesced or given back: each thread keeps a free list for each size, and
// cuts new blocks from one reservation of huge pages. Whatever does not fit goes to `malloc`.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <span>

#include "analyzer/os/memory.h"

namespace reprlint::cli {
namespace {

constexpr std::size_t kReservation = std::size_t{16} << 30;
constexpr std::size_t kPage = 4096;
constexpr std::size_t kSmallestBatch = 4 * kPage;
constexpr std::size_t kGrain = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
constexpr std::size_t kLargest = std::size_t{128} << 10;

// Sizes go up by the grain at first, and then by eight steps to a doubling.
constexpr int kStepBits = 3;

constexpr std::size_t class_of(std::size_t size) {
  const std::size_t grains = (std::max<std::size_t>(size, 1) - 1) / kGrain;
  const int shift = std::max(static_cast<int>(std::bit_width(grains)) - kStepBits - 1, 0);
  return (static_cast<std::size_t>(shift) << kStepBits) + (grains >> shift);
}

constexpr std::size_t size_of(std::size_t size_class) {
  const std::size_t shift = std::max<std::size_t>(size_class >> kStepBits, 1) - 1;
  return ((size_class - (shift << kStepBits) + 1) << shift) * kGrain;
}

constexpr std::size_t kClasses = class_of(kLargest) + 1;

static_assert(size_of(class_of(1)) == kGrain && size_of(class_of(kLargest)) == kLargest);
static_assert(size_of(class_of((16 * kGrain) + 1)) == 18 * kGrain);

struct Free {
  Free* next;
};

constinit thread_local std::array<Free*, kClasses> free_lists{};
constinit std::array<std::uint8_t, kReservation / kPage> page_classes{};
constinit std::atomic<std::size_t> used = 0;

std::span<std::byte> reservation() {
  static const std::span<std::byte> memory = os::reserve_memory(kReservation);
  return memory;
}

// A list of new blocks, or null if the reservation is spent.
Free* cut_batch(std::size_t size_class) {
  const std::size_t size = size_of(size_class);
  const std::size_t count = (kSmallestBatch + size - 1) / size;
  const std::size_t pages = ((count * size) + kPage - 1) / kPage;
  const std::size_t start = used.fetch_add(pages * kPage, std::memory_order_relaxed);
  if (start + (pages * kPage) > reservation().size()) return nullptr;
  std::fill_n(&page_classes[start / kPage], pages, static_cast<std::uint8_t>(size_class));
  Free* list = nullptr;
  for (std::size_t i = pages * kPage / size; i > 0; --i) {
    list = new (&reservation()[start + ((i - 1) * size)]) Free{list};
  }
  return list;
}

[[gnu::noinline]] void* allocate_slowly(std::size_t size) {
  if (Free* block = size <= kLargest ? cut_batch(class_of(size)) : nullptr) {
    free_lists[class_of(size)] = block->next;
    return block;
  }
  void* block = std::malloc(std::max<std::size_t>(size, 1));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* allocate(std::size_t size) {
  Free* block = size <= kLargest ? free_lists[class_of(size)] : nullptr;
  if (block == nullptr) return allocate_slowly(size);
  free_lists[class_of(size)] = block->next;
  return block;
}

void release(void* block) {
  const std::size_t offset =
      std::bit_cast<std::uintptr_t>(block) - std::bit_cast<std::uintptr_t>(reservation().data());
  if (offset >= reservation().size()) return std::free(block);
  Free*& list = free_lists[page_classes[offset / kPage]];
  list = new (block) Free{list};
}

}  // namespace
}  // namespace reprlint::cli

// The library's array and non-throwing forms call these.
[[gnu::noinline]] void* operator new(std::size_t size) { return reprlint::cli::allocate(size); }

[[gnu::noinline]] void operator delete(void* block) noexcept { reprlint::cli::release(block); }

[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  reprlint::cli::release(block);
}
