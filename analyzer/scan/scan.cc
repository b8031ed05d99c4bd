#include "analyzer/scan/scan.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <tuple>

#include "analyzer/flow/examine.h"
#include "analyzer/model/bindings.h"
#include "analyzer/model/program.h"
#include "analyzer/scan/findings.h"
#include "common/platform/threads.h"

namespace reprlint::scan {
namespace {

struct FileResult {
  std::vector<Examined> subjects;
  std::vector<workspace::Warning> warnings;
  std::vector<UnresolvedBase> unresolved;
  std::size_t classes = 0;
};

class Scanner {
 public:
  Scanner(const workspace::Project& project, const Options& options)
      : options_(&options),
        catalog_(options.catalog),
        library_(project),
        program_(library_, catalog_, project.python_version),
        wanted_{.raises = std::ranges::count(options.rules, "raises", &rules::Rule::kind) > 0} {}

  [[nodiscard]] const catalog::Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const model::Program& program() const { return program_; }
  [[nodiscard]] const outline::Library& library() const { return library_; }

  FileResult scan(std::size_t file) {
    check_for_stop();
    FileResult result;
    const auto [source, plain_classes] = library_.open(file);
    result.classes = plain_classes;
    if (source == nullptr) return result;
    const model::Module& module = program_.module(*source);
    add({&module, nullptr}, flow::examine(module), result);
    for (const outline::Class* statement : source->classes()) {
      if (!model::may_run(module, *statement->statement)) continue;
      const model::Class& cls = module.class_of(*statement);
      check_for_stop();
      ++result.classes;
      if (const model::Class* base = missing_base(cls)) {
        result.unresolved.push_back({cls.name(), base->name(), source->file().is_installed});
      }
      add({&module, &cls}, flow::examine(cls, wanted_), result);
    }
    return result;
  }

 private:
  // The first that is imported from a module that cannot be found, or null.
  const model::Class* missing_base(const model::Class& cls) {
    using enum outline::Imported::Kind;
    for (const model::Class* base : cls.mro()) {
      const std::string_view name = base->name();
      if (base->source() != nullptr || name.starts_with("builtins.")) continue;
      for (std::size_t dot = 0; (dot = name.find('.', dot + 1)) != std::string_view::npos;) {
        const outline::Imported found =
            library_.import(name.substr(0, dot), *cls.module()->source());
        if (found.kind == kMissing) return base;
        // What a plain or a native module holds need not be a module.
        if (found.kind == kNative || (found.kind == kSource && !found.module->file().is_package))
          break;
      }
    }
    return nullptr;
  }

  void check_for_stop() const {
    if (options_->stop.stop_requested()) throw Cancelled();
  }

  void add(Examined subject, const flow::Facts& facts, FileResult& result) const {
    for (rules::Verdict& verdict : rules::check({&facts, subject.cls}, options_->rules)) {
      add_verdict(subject, std::move(verdict));
    }
    if (facts.repr.cycle) subject.partners = facts.repr.cycle->partners;
    if (!facts.limit_met.empty()) {
      const rules::Place place = place_of(subject);
      result.warnings.push_back({place.file, place.line,
                                 "analysis of " + name_of(subject) + " reached its limit of " +
                                     std::string(facts.limit_met) + ", so a finding may be missing",
                                 place.cell});
    }
    if (subject.cls != nullptr || !subject.verdicts.empty()) {
      result.subjects.push_back(std::move(subject));
    }
  }

  const Options* options_;
  catalog::Catalog catalog_;
  outline::Library library_;
  model::Program program_;
  flow::Wanted wanted_;
};

template <typename T>
void append(std::vector<T>& to, std::vector<T> from) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

Result run(const workspace::Project& project, const Options& options) {
  auto owned = std::make_unique<Scanner>(project, options);
  Scanner& scanner = *owned;
  Result result{.warnings = project.warnings, .files = project.files.size()};
  // Each file has its own place, so the order is fixed.
  std::vector<FileResult> files(project.files.size());
  os::parallel_for(files.size(), options.threads,
                   [&](std::size_t file) { files[file] = scanner.scan(file); });
  std::vector<Examined> subjects;
  subjects.reserve(
      std::accumulate(files.begin(), files.end(), std::size_t{0},
                      [](auto sum, auto& file) { return sum + file.subjects.size(); }));
  for (FileResult& file : files) {
    append(subjects, std::move(file.subjects));
    append(result.warnings, std::move(file.warnings));
    append(result.unresolved, std::move(file.unresolved));
    result.classes += file.classes;
  }
  result.findings = make_findings(std::move(subjects));
  append(result.warnings, scanner.library().warnings());
  append(result.warnings, scanner.program().warnings());
  std::ranges::stable_sort(result.warnings, {}, &workspace::Warning::file);
  for (const std::string& function : scanner.catalog().added_barriers()) {
    result.barriers.push_back({.pattern = function, .barrier = true});
  }
  if (!options.frees_model) std::ignore = owned.release();
  return result;
}

}  // namespace reprlint::scan
