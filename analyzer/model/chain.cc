#include "analyzer/model/chain.h"

#include <algorithm>

#include "analyzer/model/program.h"

namespace reprlint::model {

Chain::Link::Link(Chain& chain, Site site, const void* holder, std::string_view name)
    : chain_(chain),
      may_follow_(std::ranges::find(chain.open_, std::pair(holder, name)) == chain.open_.end()) {
  if (chain.open_.empty()) chain.start_ = site;
  if (may_follow_ && (chain.open_.size() >= kMaxLength || ++chain.followed_ > kMaxLinks)) {
    may_follow_ = false;
    site.module->program().warn(
        chain.start_,
        "a chain of aliases or imports is past the limit of 200, so a finding may be missing");
  }
  chain.open_.emplace_back(holder, name);
}

Chain::Link::~Link() {
  chain_.open_.pop_back();
  if (chain_.open_.empty()) chain_.followed_ = 0;
}

}  // namespace reprlint::model
