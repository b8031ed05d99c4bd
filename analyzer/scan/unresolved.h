// Bases and collaborators whose source was not found, so that a class's findings may be incomplete.
#pragma once

#include <string>
#include <vector>

namespace reprlint::flow {
struct Facts;
}
namespace reprlint::model {
class Class;
}

namespace reprlint::scan {

struct Unresolved {
  std::string type;  // the class that uses it
  std::string name;  // "mystore.Client", or the call that makes a base
  bool is_base = false;
  bool is_missing = false;  // its module is; otherwise it is the result of a call
  // The class is the project's, and its own code relies on it. Otherwise only a list could lack an
  // entry, for what the class inherits.
  bool may_hide_finding = false;
};

std::vector<Unresolved> find_unresolved(const model::Class& cls, const flow::Facts& facts);

// One for each name that may hide a finding, with what to configure.
std::vector<std::string> describe_unresolved(const std::vector<Unresolved>& all);

}  // namespace reprlint::scan
