#pragma once

#include <cstdint>
#include <vector>

#include "analyzer/flow/state/heap.h"

namespace reprlint::flow {

// The history of every Cell, as a tree of writes. The cells hold the values of one version at a
// time, so a snapshot is a pointer, and moving between versions costs only their difference.
class Store {
  struct Write;

 public:
  using Version = const Write*;

  explicit Store(Heap& heap) : heap_(&heap) {}

  [[nodiscard]] Version version() const { return version_; }

  void set(Cell& cell, const Value& value) {
    version_ = heap_->make(Write{&cell, cell.value, value, version_, depth(version_) + 1});
    cell.value = value;
  }

  void go_to(Version target);

  // Makes each cell stand for its value here and its value in `other`.
  void merge(Version other, bool is_data);

  // Keeps the writes made since `ancestor` in every version, as if they had always been so.
  void make_permanent_since(Version ancestor) { version_ = ancestor; }

 private:
  struct Write {
    Cell* cell;
    Value before;
    Value after;
    Version parent;
    int depth;
  };

  struct Difference {
    Cell* cell;
    Value there;
    bool is_written_there;
  };

  static int depth(Version version) { return version != nullptr ? version->depth : 0; }

  Heap* heap_;
  Version version_ = nullptr;
  std::uint32_t merges_ = 0;
  std::vector<Version> to_redo_;  // these two are kept only for their capacity
  std::vector<Difference> differences_;
};

}  // namespace reprlint::flow
