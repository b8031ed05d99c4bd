#include "analyzer/flow/store.h"

#include <ranges>

namespace reprlint::flow {

void Store::set(Cell& cell, const Value& value) {
  version_ = heap_->make(Write{&cell, cell.value, value, version_, depth(version_) + 1});
  cell.value = value;
}

void Store::go_to(Version target) {
  std::vector<Version> to_redo;
  for (Version there = target; version_ != there;) {
    if (depth(version_) >= depth(there)) {
      version_->cell->value = version_->before;
      version_ = version_->parent;
    } else {
      to_redo.push_back(there);
      there = there->parent;
    }
  }
  for (const Version write : to_redo | std::views::reverse) write->cell->value = write->after;
  version_ = target;
}

void Store::merge(Version other, bool is_data) {
  struct Difference {
    Cell* cell;
    Value there;
    bool is_written_there;
  };
  std::vector<Difference> differences;
  ++merges_;
  for (Version here = version_, there = other; here != there;) {
    const bool is_there = depth(here) < depth(there);
    const Write& write = *(is_there ? there : here);
    (is_there ? there : here) = write.parent;
    Cell& cell = *write.cell;
    if (cell.use == Cell::Use::kDead) continue;
    if (cell.last_merge != merges_) {
      cell.last_merge = merges_;
      cell.merge_index = static_cast<std::uint32_t>(differences.size());
      differences.push_back({&cell, {}, false});
    }
    // Going back in time: the other side's last write counts, or else what preceded our first.
    Difference& difference = differences[cell.merge_index];
    if (!difference.is_written_there) {
      difference = {&cell, is_there ? write.after : write.before, is_there};
    }
  }
  for (const auto& [cell, there, is_written_there] : differences) {
    if (cell->value == there) continue;
    set(*cell,
        cell->use == Cell::Use::kBelief ? Value() : heap_->join(cell->value, there, is_data));
  }
}

}  // namespace reprlint::flow
