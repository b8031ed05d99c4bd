// RL401, explained in docs/rules/repr-io.md.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_io(const Subject& subject) {
  return report_effect(subject, flow::Effect::Kind::kIo,
                       "Show only what the object already holds, such as a key or a path.");
}

}  // namespace reprlint::rules
