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

// For another class: one on the same cycle, or one whose repr this file replaces.
struct PartnerDraft {
  ClassId partner = 0;
  Draft draft;
};

struct ExaminedFile {
  std::vector<Examined> subjects;  // harmless classes too: they decide how far an entry may reach
  std::vector<PartnerDraft> partners;
  std::vector<workspace::Warning> warnings;  // of walks that met a limit
  std::vector<Unresolved> unresolved;
  std::size_t classes = 0;
  bool warns_when_opened = false;
};

// Thread-safe. The arguments must outlive it.
class Examiner {
 public:
  Examiner(const model::Program& program, const Options& options)
      : program_(program), options_(options) {}

  // Of `project.files[index]`. Throws Cancelled once a stop is requested.
  [[nodiscard]] ExaminedFile examine(std::size_t index) const;

 private:
  // `cls` is null for the module's own `__getattr__`.
  void add_subject(const model::Module& module, const model::Class* cls, const flow::Facts& facts,
                   ExaminedFile& file) const;
  [[nodiscard]] Draft draft_of(const model::Module& module, const model::Class* cls,
                               rules::Verdict verdict) const;
  [[nodiscard]] bool has_ignore_comment(const outline::Module& module) const;

  const model::Program& program_;
  const Options& options_;
  Memo<const outline::Module*, bool> with_ignore_comments_;
};

}  // namespace reprlint::scan
