#pragma once

#include <cstdint>

#include "runtime/native/python/object.h"
#include "runtime/native/render/look.h"
#include "runtime/native/render/style.h"

// What the adapters in `reprlint._hosts` call. `_native.pyi` documents the functions.
namespace reprlint::native {

// False, with an exception set, on failure.
bool add_host_functions(PyObject* module);

// The style for one call by a host, which does its own shortening. The call takes part in the look
// that the context variable `LOOK` holds, and is charged to that when this goes.
class HostStyle {
 public:
  HostStyle();
  HostStyle(const HostStyle&) = delete;
  HostStyle& operator=(const HostStyle&) = delete;
  ~HostStyle();

  const Style& style() { return style_; }
  void spend_on_text(Py_ssize_t length);

 private:
  Style style_{.length = 1'000'000, .items = 100'000, .nesting = 200, .budget_scale = 5};
  Look look_;
  Ref held_;
  std::int64_t* shared_steps_ = nullptr;  // inside `held_`
  std::int64_t steps_at_start_ = 0;
};

}  // namespace reprlint::native
