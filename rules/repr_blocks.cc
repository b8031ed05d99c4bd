// RL402, explained in docs/rules/repr-blocks.md.
#include "rules/check.h"

namespace reprlint::rules {

std::optional<Verdict> repr_blocks(const Subject& subject) {
  return report_effect(subject, flow::Effect::Kind::kBlocks,
                       "Read the fields without waiting, or use a reentrant lock.");
}

}  // namespace reprlint::rules
