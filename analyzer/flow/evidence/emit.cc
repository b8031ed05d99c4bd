#include "analyzer/flow/evidence/emit.h"

#include <vector>

namespace reprlint::flow {

bool is_reportable(const Machine& m) {
  return m.is_live() && m.doubt().guesses <= kMaxGuessesOnBuilt && m.definitions_open == 0 &&
         m.links_open == 0;
}

void note_call(Machine& m, Call call) {
  if ((call.effect == catalog::Effect::kNone && call.stored_at.empty()) || !is_reportable(m))
    return;
  std::vector<Text> confirmed;
  for (const auto& [name, answer] : m.notes.tested) {
    if (answer->believed() == true) confirmed.push_back(name);
  }
  call.confirmed = m.heap.copy<Text>(confirmed);
  call.mark = m.mark();
  m.events.calls.push_back(call);
}

void note_search(Machine& m, const Origin& data) {
  if (data.relation == Origin::Relation::kIs) m.events.searched.push_back(data.path);
}

void note_change(Machine& m, Change change) {
  ++m.outer_changes;
  if (change.target.relation != Origin::Relation::kIs || !is_reportable(m)) return;
  if (is_set(m.has_passed_on_missing_name.value)) return;
  change.mark = m.mark();
  change.doubt = m.doubt();
  change.reads = m.events.reads.size();
  m.events.changes.push_back(change);
}

void note_visit(Machine& m, const Origin& data, bool is_bytes) {
  if (!data.is_data() || !is_reportable(m)) return;
  m.events.visits.push_back(
      {data, is_bytes, m.others_shown > 0, m.heap.copy<Origin>(m.notes.sizes_compared), m.mark()});
}

void note_names(Machine& m, const Origin& data) {
  if (!data.path.empty()) m.events.name_lists.push_back(data.path);
}

std::string quote_path(Text path) {
  return path.empty() ? "the object" : "`self." + std::string(path) + "`";
}

}  // namespace reprlint::flow
