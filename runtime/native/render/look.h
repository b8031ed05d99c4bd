#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "runtime/native/guard/task.h"
#include "runtime/native/python/object.h"

namespace reprlint::native {

// What the values of one report, or of one listing in a debugger, have in common.
struct Look {
  std::optional<std::int64_t> steps_left;  // for all of them together
  PyObject* unbuilt = nullptr;             // a tuple of those whose `__init__` raised; borrowed

  bool is_unbuilt(const PyObject* object) const {
    const std::span items = items_of(unbuilt);
    return std::ranges::find(items, object) != items.end();
  }

  // A value may take half of what is left, so a costly one leaves enough for those after it.
  void limit(Budget& budget) const {
    constexpr std::int64_t kFewestSteps = 10'000;
    if (steps_left) budget.steps = std::min(budget.steps, std::max(*steps_left / 2, kFewestSteps));
  }

  void spend(std::int64_t steps) {
    if (steps_left) *steps_left -= steps;
  }
};

}  // namespace reprlint::native
