#include "analyzer/scan/scan.h"

#include <algorithm>
#include <memory>
#include <tuple>

#include "analyzer/model/program.h"
#include "analyzer/scan/cache/packages.h"
#include "analyzer/scan/findings.h"
#include "common/platform/threads.h"

namespace reprlint::scan {
namespace {

// All that a scan builds, which a process that is about to end need not free.
struct Model {
  Model(const workspace::Project& project, const Options& options)
      : catalog(options.catalog),
        library(project),
        program(library, catalog, project.python_version),
        files(project.files.size()) {}

  catalog::Catalog catalog;
  outline::Library library;
  model::Program program;
  std::vector<ExaminedFile> files;  // each has its own place, so the order is fixed
};

template <typename T>
void append(std::vector<T>& to, std::vector<T> from) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

Result run(const workspace::Project& project, const Options& options) {
  auto model = std::make_unique<Model>(project, options);
  std::vector<ExaminedFile>& files = model->files;
  PackageCache cache(project, options, model->program);
  const std::vector<std::size_t> left = cache.load(files);
  if (!left.empty() && options.before_examining) options.before_examining(left.size());
  const Examiner examiner(model->program, options);
  os::parallel_for(left.size(), options.threads,
                   [&](std::size_t i) { files[left[i]] = examiner.examine(left[i]); });
  cache.save(files);

  Result result{
      .findings = make_findings(files), .warnings = project.warnings, .files = files.size()};
  for (ExaminedFile& file : files) {
    append(result.warnings, std::move(file.warnings));
    append(result.unresolved, std::move(file.unresolved));
    result.classes += file.classes;
  }
  append(result.warnings, model->library.warnings());
  append(result.warnings, model->program.warnings());
  std::ranges::stable_sort(result.warnings, {}, &workspace::Warning::file);
  for (const std::string& function : model->catalog.added_barriers()) {
    result.barriers.push_back({.pattern = function, .barrier = true});
  }
  if (!options.frees_model) std::ignore = model.release();
  return result;
}

}  // namespace reprlint::scan
