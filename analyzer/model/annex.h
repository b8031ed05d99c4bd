#pragma once

#include <concepts>
#include <memory>

#include "common/support/memo.h"

namespace reprlint::model {

// Where the survey of fields, a later stage, keeps what it has learnt of a class or a module.
struct Annex {
  virtual ~Annex() = default;
};

class WithAnnex {
 public:
  // Every caller must name the same type.
  template <std::derived_from<Annex> T>
  [[nodiscard]] const T& annex() const {
    return static_cast<const T&>(*annex_.get([] { return std::make_unique<T>(); }));
  }

 private:
  Lazy<std::unique_ptr<Annex>> annex_;
};

}  // namespace reprlint::model
