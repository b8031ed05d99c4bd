#include "analyzer/flow/state/frame.h"

#include <algorithm>

namespace reprlint::flow {

Trail Mark::trail() const {
  Trail trail;
  for (Mark mark = *this; mark.frame != nullptr;
       mark = {mark.frame->caller, mark.frame->called_at}) {
    if (mark.frame->name.empty()) continue;
    trail.push_back({mark.frame->site.module->source(), mark.at, mark.frame->name});
  }
  std::ranges::reverse(trail);
  return trail;
}

}  // namespace reprlint::flow
