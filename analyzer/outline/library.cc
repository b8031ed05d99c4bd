#include "analyzer/outline/library.h"

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analyzer/outline/source_file.h"
#include "common/support/hash.h"
#include "common/support/memo.h"

namespace reprlint::outline {
namespace {

// A small scan can afford to parse its files whole, and so to warn of a syntax error anywhere.
constexpr std::size_t kMostFilesParsedWhole = 100;

// What an import found.
struct Target {
  std::string root;  // these three are the text of a workspace::Import
  std::string folder;
  std::string name;
  workspace::Found::Kind kind;
  SourceFile* source;  // null unless it is kSource
};

}  // namespace

struct Library::State {
  explicit State(const workspace::Project& project)
      : finder(project), caches{TextCache(project.workspace)} {
    scanned_by_path.reserve(project.files.size());
    for (const workspace::File& file : project.files) {
      scanned.emplace_back(file, project.files.size() <= kMostFilesParsedWhole);
      scanned_by_path.emplace(file.real_path.string(), &scanned.back());
    }
  }

  SourceFile* source_of(workspace::File file) {
    const auto found = scanned_by_path.find(file.real_path.string());
    if (found != scanned_by_path.end()) return found->second;
    const std::scoped_lock lock(mutex);
    // As in Python, a file that is imported by two names is two modules.
    std::unique_ptr<Outside>& other = outside[{file.path, file.module}];
    if (!other) other = std::make_unique<Outside>(std::move(file));
    return &other->source;
  }

  const Target& find(const workspace::Import& import) {
    std::string key;
    key.reserve(import.name.size() + import.root.size() + import.folder.size() + 2);
    key.append(import.name)
        .append(1, '\0')
        .append(import.root)
        .append(1, '\0')
        .append(import.folder);
    return targets.get(key, [&] {
      workspace::Found found = finder.find(import);
      const bool is_source = found.kind == workspace::Found::Kind::kSource;
      return Target{std::string(import.root), std::string(import.folder), std::string(import.name),
                    found.kind, is_source ? source_of(std::move(found.file)) : nullptr};
    });
  }

  // A file that is imported but not scanned.
  struct Outside {
    explicit Outside(workspace::File found) : file(std::move(found)) {}

    workspace::File file;
    SourceFile source{file, /*is_thorough=*/false};
  };

  workspace::ImportFinder finder;
  Caches caches;
  std::deque<SourceFile> scanned;  // for each of the project's files
  TextMap<std::string_view, SourceFile*> scanned_by_path;
  LargeMemo<std::string, Target> targets;

  std::mutex mutex;  // guards what follows
  std::map<std::pair<std::string, std::string>, std::unique_ptr<Outside>> outside;
  std::unordered_map<const workspace::File*, std::vector<const Target*>> imports_by_importer;
};

Library::Library(const workspace::Project& project) : state_(std::make_unique<State>(project)) {}

Library::~Library() = default;

Opened Library::open(std::size_t index) { return state_->scanned[index].open(state_->caches); }

Imported Library::import(std::string_view name, const Module& importer) {
  using enum workspace::Found::Kind;
  const Target& target = state_->find(workspace::Import::of(name, importer.file()));
  {
    const std::scoped_lock lock(state_->mutex);
    state_->imports_by_importer[&importer.file()].push_back(&target);
  }
  if (target.kind == kNamespace) return {Imported::Kind::kNamespace};
  if (target.kind == kNative) return {Imported::Kind::kNative};
  const Module* module = target.source != nullptr ? target.source->import(state_->caches) : nullptr;
  return {module != nullptr ? Imported::Kind::kSource : Imported::Kind::kMissing, module};
}

Stamp Library::stamp(std::size_t index) { return state_->scanned[index].stamp(); }

Stamp Library::stamp(const workspace::Import& import) {
  const Target& target = state_->find(import);
  return target.source != nullptr ? target.source->stamp()
                                  : Stamp{.digest = static_cast<std::uint64_t>(target.kind)};
}

std::optional<std::vector<workspace::Import>> Library::imports_reached(
    std::span<const std::size_t> files) const {
  std::vector<const workspace::File*> importers;
  for (const std::size_t index : files) {
    SourceFile& source = state_->scanned[index];
    if (source.has_passing_warning()) return std::nullopt;
    importers.push_back(&source.file());
  }
  std::unordered_set<const void*> seen(importers.begin(), importers.end());
  std::vector<workspace::Import> imports;
  while (!importers.empty()) {
    const auto made = state_->imports_by_importer.find(importers.back());
    importers.pop_back();
    if (made == state_->imports_by_importer.end()) continue;
    for (const Target* target : made->second) {
      if (!seen.insert(target).second) continue;
      imports.push_back({target->root, target->folder, target->name});
      if (target->source == nullptr) continue;
      if (target->source->warning()) return std::nullopt;
      const workspace::File& file = target->source->file();
      if (seen.insert(&file).second) importers.push_back(&file);
    }
  }
  return imports;
}

std::vector<workspace::Warning> Library::warnings() const {
  std::vector<workspace::Warning> warnings;
  for (SourceFile& source : state_->scanned) {
    if (auto warning = source.warning()) warnings.push_back(std::move(*warning));
  }
  return warnings;
}

}  // namespace reprlint::outline
