#include "analyzer/flow/evidence/record.h"

#include <algorithm>

#include "analyzer/flow/evidence/assumptions.h"

namespace reprlint::flow {
namespace {

constexpr int kMaxGuesses = 1;
constexpr int kMaxUnmeasuredDepth = 3;

}  // namespace

bool is_reportable(const Machine& m) {
  return m.is_live() && m.doubt().guesses <= kMaxGuesses && m.definitions_open == 0 &&
         m.links_open == 0;
}

void note_effect(Machine& m, Effect::Kind kind, const std::string& does) {
  if (!is_reportable(m) || std::ranges::count(m.notes.effects, kind, &Effect::kind) > 0) return;
  m.notes.effects.push_back({kind, does, m.mark().trail()});
}

void note_effect(Machine& m, catalog::Effect effect, const std::string& does) {
  switch (effect) {
    case catalog::Effect::kNone:
      return;
    case catalog::Effect::kIo:
      return note_effect(m, Effect::Kind::kIo, does);
    case catalog::Effect::kBlocks:
      return note_effect(m, Effect::Kind::kBlocks, does);
    case catalog::Effect::kImports:
      return note_effect(m, Effect::Kind::kImports, does);
    case catalog::Effect::kConsumes:
      return note_effect(m, Effect::Kind::kConsumes, does);
    case catalog::Effect::kMutates:
      return note_effect(m, Effect::Kind::kChanges, does);
  }
}

void note_effect(Machine& m, const catalog::Call& entry) {
  const bool needs_waiting =
      entry.effect == catalog::Effect::kBlocks || entry.effect == catalog::Effect::kMutates;
  if (needs_waiting && assume::polled_is_ready(m)) return;
  note_effect(m, entry.effect, entry.does);
}

void note_search(Machine& m, const Origin& data) {
  if (data.relation == Origin::Relation::kIs) m.notes.searched.push_back(data.path);
}

void note_change(Machine& m, Change change) {
  ++m.outer_changes;
  if (change.target.relation != Origin::Relation::kIs || !is_reportable(m)) return;
  if (is_set(m.has_asked_elsewhere.value)) return;
  change.mark = m.mark();
  change.doubt = m.doubt();
  change.reads = m.notes.reads.size();
  m.notes.changes.push_back(change);
}

void note_visit(Machine& m, const Origin& data) {
  if (!data.is_data() || !is_reportable(m) || assume::limit_is_respected(m, data)) return;
  const bool is_measured = data.relation != Origin::Relation::kDerived;
  // A count that was computed somehow is a size only near the repr; further in it is mostly a rank.
  if (!is_measured && (m.frame->depth > kMaxUnmeasuredDepth || m.others_shown > 0)) return;
  const auto is_same_data = [&](const Visit& visit) {
    return visit.is_measured == is_measured && visit.path == data.path;
  };
  if (std::ranges::any_of(m.notes.visits, is_same_data)) return;
  m.notes.visits.push_back({data.path, is_measured, m.mark()});
}

void note_names(Machine& m, const Origin& data) {
  if (!data.path.empty()) m.notes.name_lists.push_back(data.path);
}

std::string quote_path(Text path) {
  return path.empty() ? "the object" : "`self." + std::string(path) + "`";
}

}  // namespace reprlint::flow
