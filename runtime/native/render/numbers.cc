#include "runtime/native/render/numbers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

namespace reprlint::native {
namespace {

constexpr std::int64_t kMostRead = std::int64_t{1} << 24;
constexpr std::int64_t kSample = std::int64_t{1} << 20;
constexpr std::int64_t kBlock = 1024;
constexpr size_t kFirstShown = 3;

struct Axis {
  std::int64_t length = 1;
  std::int64_t stride = 0;  // in bytes
};

struct Numbers {
  const char* start = nullptr;
  char code = 0;
  std::int64_t width = 0;
  std::vector<Axis> axes;

  std::int64_t size() const {
    std::int64_t count = 1;
    for (const Axis& axis : axes) count *= axis.length;
    return count;
  }
  const char* at(std::int64_t index) const {
    const char* item = start;
    for (auto axis = axes.rbegin(); axis != axes.rend(); index /= axis++->length) {
      item += index % axis->length * axis->stride;
    }
    return item;
  }
};

struct Range {
  double low = HUGE_VAL;  // of those that are finite
  double high = -HUGE_VAL;
  std::string low_text;
  std::string high_text;
  std::int64_t nans = 0;
  std::int64_t infinities = 0;
  std::int64_t read = 0;
  std::string first;
};

// Two formats that no processor is sure to have.
struct Half {
  std::uint16_t bits;
};
struct BrainFloat {
  std::uint16_t bits;
};

float widened(BrainFloat number) { return std::bit_cast<float>(std::uint32_t{number.bits} << 16U); }
float widened(Half number) {
  const std::uint32_t rest = std::uint32_t{number.bits & 0x7FFFU} << 13U;
  const float size = rest >= 0x0F800000 ? std::bit_cast<float>(rest | 0x7F800000U)
                                        : std::bit_cast<float>(rest) * 0x1p112F;
  return (number.bits & 0x8000U) != 0 ? -size : size;
}
template <typename Number>
Number widened(Number number) {
  return number;
}

template <typename Stored>
auto load(const char* item) {
  Stored number{};
  std::memcpy(&number, item, sizeof number);
  return widened(number);
}

template <typename Number>
std::string spelt(Number number) {
  constexpr int kDigits = 4;
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  if constexpr (std::is_integral_v<Number>) {
    return {text.data(), std::to_chars(text.data(), end, number).ptr};
  } else {
    if (std::isnan(number)) return "nan";
    return {text.data(),
            std::to_chars(text.data(), end, number, std::chars_format::general, kDigits).ptr};
  }
}

// Sixteen bytes at a time, which is SSE2 or NEON. A comparison gives -1 in each lane where it
// holds.
template <typename Number>
void add_block(std::span<Number> block, size_t count, Range& range) {
  using Lanes [[gnu::vector_size(16)]] = Number;
  using Limits = std::numeric_limits<Number>;
  constexpr size_t kLanes = sizeof(Lanes) / sizeof(Number);
  const size_t padding = (kLanes - (count % kLanes)) % kLanes;
  std::fill_n(block.data() + count, padding,
              Limits::has_quiet_NaN ? Limits::quiet_NaN() : block[0]);
  Lanes low = Lanes{} + Limits::max();
  Lanes high = Lanes{} + Limits::lowest();
  decltype(low < high) numbers{};
  decltype(low < high) finite_ones{};
  for (size_t at = 0; at < count; at += kLanes) {
    Lanes lanes;
    std::memcpy(&lanes, block.data() + at, sizeof lanes);
    const auto is_finite = (lanes >= Limits::lowest()) & (lanes <= Limits::max());
    low = (is_finite & (lanes < low)) != 0 ? lanes : low;
    high = (is_finite & (lanes > high)) != 0 ? lanes : high;
    if constexpr (Limits::has_quiet_NaN) {
      numbers -= lanes <= Limits::infinity();
      finite_ones -= is_finite;
    }
  }
  if constexpr (Limits::has_quiet_NaN) range.nans += static_cast<std::int64_t>(count);
  for (size_t lane = 0; lane < kLanes; ++lane) {
    range.nans -= numbers[lane];
    range.infinities += numbers[lane] - finite_ones[lane];
    if (low[lane] > high[lane]) continue;
    if (static_cast<double>(low[lane]) < range.low) {
      range.low = static_cast<double>(low[lane]);
      range.low_text = spelt(low[lane]);
    }
    if (static_cast<double>(high[lane]) > range.high) {
      range.high = static_cast<double>(high[lane]);
      range.high_text = spelt(high[lane]);
    }
  }
}

// In the order of memory, with axes merged where they can be, so that rows are as long as possible.
Numbers in_memory_order(Numbers numbers) {
  std::erase_if(numbers.axes, [](const Axis& axis) { return axis.length == 1; });
  std::ranges::sort(numbers.axes, std::greater(),
                    [](const Axis& axis) { return std::abs(axis.stride); });
  std::vector<Axis> merged{Axis()};
  for (const Axis& axis : numbers.axes) {
    Axis& outer = merged.back();
    if (outer.length > 1 && outer.stride != axis.length * axis.stride) {
      merged.push_back(axis);
    } else {
      outer = {outer.length * axis.length, axis.stride};
    }
  }
  numbers.axes = std::move(merged);
  return numbers;
}

// Reads one block in every `gap`.
template <typename Stored>
void add_all(const Numbers& given, std::int64_t gap, Range& range) {
  const std::int64_t size = given.size();
  if (range.first.empty()) {
    for (std::int64_t at = 0; at < std::min<std::int64_t>(size, kFirstShown); ++at) {
      range.first.append(at > 0 ? ", " : "").append(spelt(load<Stored>(given.at(at))));
    }
  }
  const Numbers numbers = in_memory_order(given);
  const Axis row = numbers.axes.back();
  using Number = decltype(load<Stored>(nullptr));
  std::array<Number, kBlock> block{};
  for (std::int64_t start = 0; start < size; start += gap * kBlock) {
    const std::int64_t count = std::min(kBlock, size - start);
    for (std::int64_t done = 0, run = 0; done < count; done += run) {
      run = std::min(count - done, row.length - ((start + done) % row.length));
      const char* item = numbers.at(start + done);
      if (std::is_same_v<Stored, Number> && row.stride == sizeof(Stored)) {
        std::memcpy(block.data() + done, item, static_cast<size_t>(run) * sizeof(Stored));
        continue;
      }
      std::generate_n(block.data() + done, run,
                      [&] { return load<Stored>(std::exchange(item, item + row.stride)); });
    }
    add_block<Number>(block, static_cast<size_t>(count), range);
    range.read += count;
  }
}

using Reader = void (*)(const Numbers&, std::int64_t, Range&);

template <typename... Stored>
Reader of_width(std::int64_t width) {
  Reader found = nullptr;
  ((found = width == sizeof(Stored) ? add_all<Stored> : found), ...);
  return found;
}

Reader reader_for(const Numbers& numbers) {
  const auto is = [&numbers](std::string_view codes) {
    return codes.find(numbers.code) != std::string_view::npos;
  };
  if (is("E")) return of_width<BrainFloat>(numbers.width);
  if (is("efd")) return of_width<Half, float, double>(numbers.width);
  if (is("bhilq"))
    return of_width<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(numbers.width);
  return is("?BHILQ")
             ? of_width<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(numbers.width)
             : nullptr;
}

std::optional<Numbers> from_tuple(PyObject* tuple) {
  unsigned long long address = 0;
  int code = 0;
  long long width = 0;
  PyObject* shape = nullptr;
  PyObject* strides = nullptr;
  if (PyArg_ParseTuple(tuple, "KCLO!O!", &address, &code, &width, &PyTuple_Type, &shape,
                       &PyTuple_Type, &strides) == 0) {
    return std::nullopt;
  }
  Numbers numbers{std::bit_cast<const char*>(static_cast<std::uintptr_t>(address)),
                  static_cast<char>(code), width};
  for (size_t at = 0; at < std::min(items_of(shape).size(), items_of(strides).size()); ++at) {
    numbers.axes.push_back(
        {PyLong_AsLongLong(items_of(shape)[at]), width * PyLong_AsLongLong(items_of(strides)[at])});
  }
  return numbers;
}

std::optional<Numbers> from_view(const Py_buffer& view) {
  std::string_view format = view.format != nullptr ? view.format : "B";
  if (format.starts_with('=') || format.starts_with('<')) format.remove_prefix(1);
  if (format.size() != 1 || view.suboffsets != nullptr) return std::nullopt;
  Numbers numbers{static_cast<const char*>(view.buf), format[0], view.itemsize};
  for (int at = 0; at < view.ndim; ++at) numbers.axes.push_back({view.shape[at], view.strides[at]});
  return numbers;
}

}  // namespace

void add_number_facts(std::span<PyObject* const> arrays, std::string& facts) {
  std::vector<Ref> views;
  std::vector<Numbers> all;
  std::int64_t size = 0;
  for (PyObject* array : arrays) {
    PyObject* view =
        PyTuple_Check(array) ? nullptr : views.emplace_back(PyMemoryView_FromObject(array)).get();
    std::optional<Numbers> numbers = view != nullptr ? from_view(*PyMemoryView_GET_BUFFER(view))
                                     : PyTuple_Check(array) ? from_tuple(array)
                                                            : std::nullopt;
    if (PyErr_Occurred() != nullptr) {
      PyErr_Clear();  // dates and objects have no buffer
    } else if (numbers && numbers->size() > 0 && reader_for(*numbers) != nullptr) {
      size += all.emplace_back(std::move(*numbers)).size();
    }
  }
  Range range;
  for (const Numbers& numbers : all)
    reader_for(numbers)(numbers, size > kMostRead ? size / kSample : 1, range);
  if (!range.low_text.empty()) facts += " min=" + range.low_text + " max=" + range.high_text;
  if (range.nans > 0) facts += " nan=" + spelt(range.nans);
  if (range.infinities > 0) facts += " inf=" + spelt(range.infinities);
  if (range.read < size) facts += " sampled=" + spelt(range.read);
  if (size > 0) facts += " first=[" + range.first + "]";
}

}  // namespace reprlint::native
