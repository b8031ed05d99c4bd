#include "analyzer/scan/cache/packages.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "analyzer/scan/cache/folder.h"
#include "analyzer/scan/cache/packing.h"
#include "common/platform/self.h"
#include "common/platform/threads.h"
#include "common/support/hash.h"

namespace reprlint::scan {
namespace {

constexpr std::size_t kLargestCacheFile = std::size_t{128} << 20;

// All that decides a result, besides source. The executable goes by its bytes, so that the copy
// which pre-commit or uvx installs shares the cache. Nothing if it cannot be read.
std::optional<Digest> digest_of_settings(const workspace::Project& project,
                                         const Options& options) {
  std::string executable;
  if (os::read_file(os::own_executable(), std::string::npos, executable)) return std::nullopt;
  Digest digest;
  digest.add(executable).add(project.python_version.major).add(project.python_version.minor);
  for (const rules::Rule* rule : options.rules) digest.add(rule->code);
  for (const catalog::Addition& each : options.catalog) digest.add(each.table).add(each.text);
  return digest;
}

// The indices of each package's files, by its root and its name.
auto group_by_package(std::span<const workspace::File> files, Caching caching) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> packages;
  auto last = packages.end();  // which nearly always has the next file too
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!files[i].is_installed && caching != Caching::kAll) continue;
    const std::string_view path = files[i].short_path;
    last = packages.try_emplace(last, {path.substr(0, path.find('/')), files[i].root.string()});
    last->second.push_back(i);
  }
  return packages;
}

// The stamps of a package's files, and then of its imports.
struct Stamps {
  Stamps(outline::Library& library, std::span<const std::size_t> own,
         std::span<const workspace::Import> imports) {
    for (const std::size_t index : own) add(library.stamp(index));
    for (const workspace::Import& import : imports) add(library.stamp(import));
  }

  void add(const outline::Stamp& stamp) {
    files.push_back(stamp.file);
    digest.add(stamp.digest);
  }

  std::vector<const workspace::File*> files;
  Digest digest;
};

}  // namespace

PackageCache::PackageCache(const workspace::Project& project, const Options& options,
                           const model::Program& program)
    : program_(program), threads_(options.threads) {
  // An overlay has no time to go by.
  if (options.caching == Caching::kNone || project.workspace.has_overlays()) return;
  auto groups = group_by_package(project.files, options.caching);
  const std::optional<Path> folder = groups.empty() ? std::nullopt : cache_folder("packages");
  const std::optional<Digest> settings =
      folder ? digest_of_settings(project, options) : std::nullopt;
  if (!settings) return;
  for (auto& [key, files] : groups) {
    // Named by its files, so that a scan of one of them does not displace the whole package.
    Digest name = *settings;
    for (const std::size_t index : files) name.add(project.files[index].real_path.string());
    packages_.push_back({std::move(files), *folder / cache_file_name(name.value())});
  }
  // Largest first, so that the threads finish together.
  std::ranges::stable_sort(packages_, std::greater(),
                           [](const Package& each) { return each.files.size(); });
}

std::vector<std::size_t> PackageCache::load(std::span<ExaminedFile> results) {
  os::parallel_for(packages_.size(), threads_,
                   [&](std::size_t i) { packages_[i].is_loaded = load(packages_[i], results); });
  std::vector<bool> is_loaded(results.size());
  for (const Package& package : packages_) {
    for (const std::size_t index : package.files) is_loaded[index] = package.is_loaded;
  }
  std::vector<std::size_t> left;
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (!is_loaded[index]) left.push_back(index);
  }
  return left;
}

bool PackageCache::load(const Package& package, std::span<ExaminedFile> results) const {
  std::string bytes;
  if (os::read_file(package.stored_in, kLargestCacheFile, bytes)) return false;
  try {
    Unpacker unpacker(bytes);
    const Inputs inputs = unpacker.inputs();
    const Stamps now(program_.library(), package.files, inputs.imports);
    if (now.digest.value() != inputs.digest) return false;
    for (const std::size_t index : package.files) {
      results[index] = unpacker.next_result(now.files);
      if (results[index].warns_when_opened) program_.library().open(index);
    }
    return true;
  } catch (const Damaged&) {
    return false;
  }
}

void PackageCache::save(std::span<const ExaminedFile> results) const {
  if (std::ranges::all_of(packages_, &Package::is_loaded)) return;
  const Path folder = packages_.front().stored_in.parent();
  const std::vector<workspace::Warning> limits_met = program_.warnings();
  try {
    os::make_folders(folder);
  } catch (const os::FileError&) {
    return;
  }
  os::parallel_for(packages_.size(), threads_, [&](std::size_t i) {
    if (!packages_[i].is_loaded) save(packages_[i], results, limits_met);
  });
  prune(folder);
}

// A warning that an analysis caused in passing belongs to no one package. So a package that may
// have caused one is not kept, and the next scan causes it again.
void PackageCache::save(const Package& package, std::span<const ExaminedFile> results,
                        std::span<const workspace::Warning> limits_met) const {
  auto imports = program_.library().imports_reached(package.files);
  if (!imports) return;
  const Stamps now(program_.library(), package.files, *imports);
  const auto met_a_limit = [&](const workspace::File* file) {
    return file != nullptr &&
           std::ranges::binary_search(limits_met, file->path, {}, &workspace::Warning::file);
  };
  if (std::ranges::any_of(now.files, met_a_limit)) return;

  std::vector<const ExaminedFile*> own;
  own.reserve(package.files.size());
  for (const std::size_t index : package.files) own.push_back(&results[index]);
  // No lock is taken. A file that was cut short, or that two scans wrote at once, fails its
  // checksum.
  os::remove_file(package.stored_in);
  try {
    os::append_to_file(package.stored_in,
                       pack({std::move(*imports), now.digest.value()}, own, now.files));
  } catch (const os::FileError&) {
    os::remove_file(package.stored_in);
  }
}

}  // namespace reprlint::scan
