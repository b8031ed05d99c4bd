#include "analyzer/scan/scan.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <numeric>
#include <thread>
#include <tuple>

#include "analyzer/flow/examine.h"
#include "analyzer/model/bindings.h"
#include "analyzer/model/program.h"
#include "analyzer/scan/findings.h"

namespace reprlint::scan {
namespace {

struct FileResult {
  std::vector<Examined> subjects;
  std::vector<workspace::Warning> warnings;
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
    FileResult result;
    const auto [source, plain_classes] = library_.open(file);
    result.classes = plain_classes;
    if (source == nullptr) return result;
    const model::Module& module = program_.module(*source);
    add({&module, nullptr}, flow::examine(module), result);
    for (const outline::Class* statement : source->classes()) {
      if (!model::may_run(module, *statement->statement)) continue;
      const model::Class& cls = module.class_of(*statement);
      ++result.classes;
      add({&module, &cls}, flow::examine(cls, wanted_), result);
    }
    return result;
  }

 private:
  void add(Examined subject, const flow::Facts& facts, FileResult& result) const {
    for (rules::Verdict& verdict : rules::check({&facts, subject.cls}, options_->rules)) {
      add_verdict(subject, std::move(verdict));
    }
    if (facts.repr.cycle) subject.partners = facts.repr.cycle->partners;
    if (facts.is_exhausted) {
      const rules::Place place = place_of(subject);
      result.warnings.push_back({place.file, place.line,
                                 "analysis of " + name_of(subject) +
                                     " reached its limit of steps, so a finding may be missing"});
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

// Each thread takes the next file, and each file has its own place, so the order is fixed.
std::vector<FileResult> scan_files(Scanner& scanner, std::size_t files, unsigned threads) {
  std::vector<FileResult> results(files);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t file = next++; file < files; file = next++) results[file] = scanner.scan(file);
  };
  if (threads == 0) threads = std::thread::hardware_concurrency();
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(threads, files)) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
  return results;
}

template <typename T>
void append(std::vector<T>& to, std::vector<T> from) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

Result run(const workspace::Project& project, const Options& options) {
  auto owner = std::make_unique<Scanner>(project, options);
  Scanner& scanner = *owner;
  Result result{.warnings = project.warnings, .files = project.files.size()};
  std::vector<FileResult> files = scan_files(scanner, project.files.size(), options.threads);
  std::vector<Examined> subjects;
  subjects.reserve(
      std::accumulate(files.begin(), files.end(), std::size_t{0},
                      [](auto sum, auto& file) { return sum + file.subjects.size(); }));
  for (FileResult& file : files) {
    append(subjects, std::move(file.subjects));
    append(result.warnings, std::move(file.warnings));
    result.classes += file.classes;
  }
  result.findings = make_findings(std::move(subjects));
  append(result.warnings, scanner.library().warnings());
  append(result.warnings, scanner.program().warnings());
  std::ranges::stable_sort(result.warnings, {}, &workspace::Warning::file);
  for (const std::string& function : scanner.catalog().added_barriers()) {
    result.barriers.push_back({.pattern = function, .barrier = true});
  }
  if (options.leaves_memory_to_exit) std::ignore = owner.release();
  return result;
}

}  // namespace reprlint::scan
