#include "analyzer/flow/state/store.h"

#include <ranges>

namespace reprlint::flow {

void Store::go_to(Version target) {
  if (target == version_) return;
  to_redo_.clear();
  for (Version there = target; version_ != there;) {
    if (depth(version_) >= depth(there)) {
      version_->cell->value = version_->before;
      version_ = version_->parent;
    } else {
      to_redo_.push_back(there);
      there = there->parent;
    }
  }
  for (const Version write : to_redo_ | std::views::reverse) write->cell->value = write->after;
  version_ = target;
}

void Store::merge(Version other, bool is_data) {
  differences_.clear();
  ++merges_;
  for (Version here = version_, there = other; here != there;) {
    const bool is_there = depth(here) < depth(there);
    const Write& write = *(is_there ? there : here);
    (is_there ? there : here) = write.parent;
    Cell& cell = *write.cell;
    if (cell.use == Cell::Use::kDead) continue;
    if (cell.last_merge != merges_) {
      cell.last_merge = merges_;
      cell.merge_index = static_cast<std::uint32_t>(differences_.size());
      differences_.push_back({&cell, {}, false});
    }
    // Going back in time: the other side's last write counts, or else what preceded our first.
    Difference& difference = differences_[cell.merge_index];
    if (!difference.is_written_there) {
      difference = {&cell, is_there ? write.after : write.before, is_there};
    }
  }
  for (const auto& [cell, there, is_written_there] : differences_) {
    if (cell->value == there) continue;
    set(*cell,
        cell->use == Cell::Use::kBelief ? Value() : heap_->join(cell->value, there, is_data));
  }
}

}  // namespace reprlint::flow
