// The model of one version of the project: as it is, or with some patches laid over it.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/fix/cures.h"
#include "analyzer/model/program.h"
#include "rules/finding.h"

namespace reprlint::fix {

// Where a subject is. Patches add no class, so it is at the same place in edited text.
struct Place {
  std::size_t file;
  std::optional<std::size_t> cls;

  friend auto operator<=>(const Place&, const Place&) = default;
};

class Version {
 public:
  Version(workspace::Project project, const catalog::Catalog& catalog);

  [[nodiscard]] bool is_scanned(const workspace::File& file) const;

  // Several if the name is defined more than once, as in both arms of an `if`.
  std::vector<Place> places_of(const rules::Finding& finding);

  // Nothing if the file has changed meanwhile.
  std::optional<Subject> at(const Place& place);

 private:
  workspace::Project project_;
  outline::Library library_;
  model::Program program_;
  std::map<std::string, std::size_t> files_;
  std::map<std::size_t, std::map<std::string, std::vector<Place>>> classes_;  // by file and type
};

}  // namespace reprlint::fix
