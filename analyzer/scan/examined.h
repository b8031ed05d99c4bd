// What a scan keeps of a file. It is plain data, so it can outlive the model and be cached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/model/module.h"
#include "analyzer/scan/scan.h"
#include "rules/check.h"

namespace reprlint::scan {

// A class statement: the same in every scan, while its file is unchanged.
using ClassId = std::uint64_t;

// A finding that does not yet know about the classes around it.
struct Draft {
  rules::Finding finding;                // with no entry
  std::optional<list::Entry> entry;      // its conditions alone
  std::vector<std::string> other_sizes;  // as in a Finding
};

// A class, or a module's own `__getattr__`.
struct Examined {
  ClassId id = 0;              // 0 for a module
  std::vector<ClassId> bases;  // those with source, farthest first
  std::vector<Draft> drafts;
};

// For another class on a cycle. One class makes the link, but each on the cycle has the hazard.
struct PartnerDraft {
  ClassId partner = 0;
  Draft draft;
};

struct ExaminedFile {
  std::vector<Examined> subjects;  // harmless classes too: they decide how far an entry may reach
  std::vector<PartnerDraft> partners;
  std::vector<workspace::Warning> warnings;  // of walks that met a limit
  std::vector<UnresolvedBase> unresolved;
  std::size_t classes = 0;
  bool warns_when_opened = false;
};

// Throws Cancelled once a stop is requested.
ExaminedFile examine_file(const model::Program& program, std::size_t index, const Options& options);

}  // namespace reprlint::scan
