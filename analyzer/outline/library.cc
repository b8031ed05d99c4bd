#include "analyzer/outline/library.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "analyzer/source/imports.h"
#include "analyzer/source/text.h"
#include "analyzer/syntax/parse.h"
#include "analyzer/syntax/skim.h"

namespace reprlint::outline {
namespace {

// A small scan can afford to parse its files whole, and so to warn of a syntax error anywhere. A
// large one sees those that the skimmer meets, and those in the code that analysis reaches.
constexpr std::size_t kMostFilesParsedWhole = 100;
constexpr std::size_t kLargestFileParsedWhole = std::size_t{64} << 10;

// A file's text and outline, valid until this thread reads another.
struct Reading {
  std::string_view text;
  os::FileVersion version;
  syntax::Skimmed skimmed;
  std::optional<source::Warning> warning;
  bool is_usable = true;
};

Reading read(const source::File& file, bool is_thorough) {
  thread_local std::string buffer;
  Reading reading;
  if (auto fault = source::read_text(file.real_path, buffer, &reading.version)) {
    reading.warning = {file.path, fault->line, std::move(fault->reason)};
    reading.is_usable = !fault->is_fatal;
    if (fault->is_fatal) return reading;
  }
  reading.text = buffer;
  reading.skimmed = syntax::skim(buffer);
  std::optional<syntax::Problem> problem = reading.skimmed.problem;
  if (!problem && is_thorough && buffer.size() <= kLargestFileParsedWhole) {
    problem = syntax::find_syntax_error(buffer);
  }
  if (problem && !reading.warning) {
    const auto line = 1 + std::ranges::count(reading.text.substr(0, problem->offset), '\n');
    reading.warning = {file.path, static_cast<int>(line), std::string(problem->reason)};
  }
  return reading;
}

bool has_anything_to_check(const Reading& reading) {
  const auto& pieces = reading.skimmed.pieces;
  return std::ranges::count(pieces, syntax::Piece::Kind::kClass, &syntax::Piece::kind) > 0 ||
         reading.text.find("__getattr__") != std::string_view::npos;
}

// One file, outlined at most once.
class Entry {
 public:
  bool is_thorough = false;

  const Module* open(const source::File& file) {
    const std::scoped_lock lock(mutex_);
    if (!is_read_) load(file, false);
    return is_worth_checking_ ? module_.get() : nullptr;
  }

  const Module* import(const source::File& file) {
    const std::scoped_lock lock(mutex_);
    if (!module_) load(file, true);
    return module_.get();
  }

  std::optional<source::Warning> warning() {
    const std::scoped_lock lock(mutex_);
    return warning_ || !module_ ? warning_ : module_->warning();
  }

 private:
  void load(const source::File& file, bool is_imported) {
    Reading reading = read(file, is_thorough);
    is_read_ = true;
    warning_ = std::move(reading.warning);
    is_worth_checking_ = has_anything_to_check(reading);
    if (!reading.is_usable || (!is_worth_checking_ && !is_imported)) return;
    module_ = std::make_unique<Module>(file, reading.text, reading.skimmed, reading.version);
  }

  std::mutex mutex_;
  bool is_read_ = false;
  bool is_worth_checking_ = false;
  std::unique_ptr<Module> module_;
  std::optional<source::Warning> warning_;
};

// Split by hash, so that threads seldom wait for one another.
class ImportCache {
 public:
  Imported get(const std::string& key, const auto& compute) {
    Shard& shard = shards_[std::hash<std::string>()(key) % shards_.size()];
    std::unique_lock lock(shard.mutex);
    if (const auto found = shard.results.find(key); found != shard.results.end())
      return found->second;
    lock.unlock();
    const Imported result = compute();
    lock.lock();
    return shard.results.try_emplace(key, result).first->second;
  }

 private:
  struct Shard {
    std::mutex mutex;
    std::unordered_map<std::string, Imported> results;
  };
  std::array<Shard, 32> shards_;
};

}  // namespace

struct Library::State {
  explicit State(const source::Project& scanned)
      : project(scanned), finder(scanned), entries(scanned.files.size()) {
    index_by_path.reserve(project.files.size());
    for (std::size_t i = 0; i < project.files.size(); ++i) {
      index_by_path.emplace(project.files[i].real_path, i);
      entries[i].is_thorough = project.files.size() <= kMostFilesParsedWhole;
    }
  }

  const Module* module_of(source::File file) {
    if (const auto found = index_by_path.find(file.real_path); found != index_by_path.end()) {
      return entries[found->second].import(project.files[found->second]);
    }
    std::unique_lock lock(mutex);
    // As in Python, a file that is imported by two names is two modules.
    const auto [position, is_new] = outside.try_emplace({file.path, file.module});
    Outside& other = position->second;
    if (is_new) other.file = std::move(file);
    lock.unlock();
    return other.entry.import(other.file);
  }

  Imported find(std::string_view name, const source::File& importer) {
    using enum source::Found::Kind;
    source::Found found = finder.find(name, importer);
    if (found.kind == kNamespace) return {Imported::Kind::kNamespace};
    if (found.kind == kNative) return {Imported::Kind::kNative};
    const Module* module = found.kind == kSource ? module_of(std::move(found.file)) : nullptr;
    return {module != nullptr ? Imported::Kind::kSource : Imported::Kind::kMissing, module};
  }

  // A file that is imported but not scanned.
  struct Outside {
    source::File file;
    Entry entry;
  };

  const source::Project& project;
  source::ImportFinder finder;
  std::vector<Entry> entries;  // for each of the project's files
  std::unordered_map<std::string_view, std::size_t> index_by_path;
  ImportCache imports;
  std::mutex mutex;  // guards `outside`
  std::map<std::pair<std::string, std::string>, Outside> outside;
};

Library::Library(const source::Project& project) : state_(std::make_unique<State>(project)) {}

Library::~Library() = default;

const Module* Library::open(std::size_t index) {
  return state_->entries[index].open(state_->project.files[index]);
}

Imported Library::import(std::string_view name, const Module& importer) {
  thread_local std::string key;
  key.assign(name) += '\n';
  source::ImportFinder::append_viewpoint(importer.file(), key);
  return state_->imports.get(key, [&] { return state_->find(name, importer.file()); });
}

std::vector<source::Warning> Library::warnings() const {
  std::vector<source::Warning> warnings;
  for (Entry& entry : state_->entries) {
    if (auto warning = entry.warning()) warnings.push_back(std::move(*warning));
  }
  return warnings;
}

}  // namespace reprlint::outline
