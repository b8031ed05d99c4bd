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
  // These two are only for the project's own classes.
  bool may_hide_finding = false;  // its own code relies on it
  bool may_hide_entry = false;    // the list may lack an entry for a repr that it inherits
};

std::vector<Unresolved> find_unresolved(const model::Class& cls, const flow::Facts& facts);

// One for each name that may hide a finding, or an entry of a list, with what to configure.
std::vector<std::string> describe_unresolved(const std::vector<Unresolved>& all,
                                             bool writes_list = false);

}  // namespace reprlint::scan
