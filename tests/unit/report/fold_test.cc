#include "analyzer/report/fold.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace reprlint::report {
namespace {

using testing::ElementsAre;

Diagnostic finding(const char* code, const char* type, const char* at_fault, const char* cause) {
  return {{.rule = rules::find_rule(code),
           .type = type,
           .at_fault = at_fault,
           .trail = {{.function = cause}}}};
}

// Each group as "CODE type", then its other codes and its inheritors.
std::vector<std::string> folded(const std::vector<Diagnostic>& findings) {
  std::vector<std::string> lines;
  for (const Group& group : fold(findings)) {
    std::string line = std::string(group.head->rule->code) + " " + group.head->type;
    for (const rules::Rule* rule : group.also) line.append(" ").append(rule->code);
    for (const Diagnostic* inheritor : group.inheritors) line.append(" ").append(inheritor->type);
    lines.push_back(line);
  }
  return lines;
}

TEST(Fold, SaysOneRecursionOnce) {
  EXPECT_THAT(
      folded({finding("RL101", "A", "A", "__getattr__"), finding("RL102", "A", "A", "__getattr__"),
              finding("RL103", "A", "A", "__getattr__")}),
      ElementsAre("RL103 A RL102 RL101"));
}

TEST(Fold, KeepsTwoRecursionsOfOneClassApart) {
  EXPECT_THAT(
      folded({finding("RL101", "A", "A", "__getattr__"), finding("RL102", "A", "A", "__repr__")}),
      ElementsAre("RL102 A", "RL101 A"));
}

TEST(Fold, PutsSubclassesUnderTheBaseWhereverItStands) {
  EXPECT_THAT(folded({finding("RL301", "B", "A", "f"), finding("RL301", "A", "A", "f"),
                      finding("RL301", "C", "A", "f")}),
              ElementsAre("RL301 A B C"));
}

TEST(Fold, LetsASubclassStandForABaseThatWasNotScanned) {
  EXPECT_THAT(folded({finding("RL301", "B", "A", "f"), finding("RL301", "C", "A", "f")}),
              ElementsAre("RL301 B C"));
}

}  // namespace
}  // namespace reprlint::report
