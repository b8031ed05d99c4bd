// Following one name to another: an alias, a constant, an import.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::model {

// The links that one question is following. It ends a cycle, and warns of a chain that is too long.
class Chain {
 public:
  static constexpr std::size_t kMaxLength = 200;
  static constexpr int kMaxLinks = 20'000;  // followed in all, as chains may branch

  // Follows `name` in `holder` for as long as it lives. `site` is where that name is written.
  class Link {
   public:
    Link(Chain& chain, Site site, const void* holder, std::string_view name = {});
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    [[nodiscard]] bool may_follow() const { return may_follow_; }

   private:
    Chain& chain_;
    bool may_follow_;
  };

  [[nodiscard]] bool is_empty() const { return open_.empty(); }

 private:
  std::vector<std::pair<const void*, std::string_view>> open_;
  int followed_ = 0;
  Site start_;
};

}  // namespace reprlint::model
