#include <cstddef>
#include <cstdint>

#include "tests/fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  reprlint::fuzz::exercise({reinterpret_cast<const char*>(data), size});
  return 0;
}
