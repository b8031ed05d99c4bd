#include "analyzer/flow/state/junction.h"

#include <algorithm>

namespace reprlint::flow {

Path Junction::branch(bool is_data) const {
  Path path = start_;
  ++(is_data ? path.doubt.choices : path.doubt.guesses);
  return path;
}

void Junction::add(const Arrival& arrival) {
  if (first_) {
    others_.push_back(arrival);
  } else {
    first_ = arrival;
  }
}

void Junction::arrive(const Value& value) {
  if (!m_->is_live()) return;
  add({m_->path(), m_->heap.for_junction(value)});
  m_->abandon();
}

void Junction::receive(Exit::Kind kind) {
  m_->remove_exits(first_exit_, [&](const Exit& exit) {
    if (exit.kind == kind) add({exit.path, exit.value});
    return exit.kind == kind;
  });
}

Value Junction::merge_arrivals() {
  m_->abandon();
  if (!first_) return {};
  m_->resume(first_->path);
  Doubt least = first_->path.doubt;
  Value value = first_->value;
  for (const Arrival& other : others_) {
    const Doubt doubt = other.path.doubt;
    const bool is_data = std::max(least.guesses, doubt.guesses) <= start_.doubt.guesses;
    m_->store.merge(other.path.version, is_data);
    value = m_->heap.join(value, other.value, is_data);
    least = {std::min(least.choices, doubt.choices), std::min(least.guesses, doubt.guesses)};
  }
  m_->resume({m_->store.version(), least});
  return value;
}

Value Junction::merge() {
  const Value value = merge_arrivals();
  if (!m_->is_live() || m_->doubt() == start_.doubt) return value;
  // If every path has come back, the tests no longer matter. A path that raised is taken to be a
  // check that passes, unless it raised AttributeError, which is how a hook declines a name.
  const auto has_left_early = [&](const Exit& exit) {
    return exit.kind != Exit::Kind::kRaise || m_->raises(exit, "AttributeError");
  };
  if (std::ranges::none_of(std::span(m_->exits).subspan(first_exit_), has_left_early)) {
    m_->resume({m_->store.version(), start_.doubt});
  }
  return value;
}

std::optional<Path> Junction::merge_aside() {
  merge_arrivals();
  if (!m_->is_live()) return std::nullopt;
  m_->abandon();
  return m_->path();
}

}  // namespace reprlint::flow
