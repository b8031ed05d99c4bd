#include "analyzer/outline/library.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "analyzer/outline/text.h"
#include "analyzer/syntax/bodies.h"
#include "analyzer/syntax/parse.h"
#include "analyzer/syntax/skim.h"
#include "analyzer/workspace/imports.h"
#include "common/support/bytes.h"
#include "common/support/hash.h"
#include "common/support/memo.h"

namespace reprlint::outline {
namespace {

// A small scan can afford to parse its files whole, and so to warn of a syntax error anywhere. A
// large one sees those that the skimmer meets, and those in the code that analysis reaches. In
// installed files, whose errors are not the user's to mend, the skimmer reads as little as it can.
constexpr std::size_t kMostFilesParsedWhole = 100;
constexpr std::size_t kLargestFileParsedWhole = std::size_t{64} << 10;

std::optional<syntax::Problem> find_problem(std::string_view text, const syntax::Skimmed& skimmed,
                                            bool is_thorough, const syntax::FormCache& forms) {
  if (skimmed.problem || !is_thorough || text.size() > kLargestFileParsedWhole) {
    return skimmed.problem;
  }
  return syntax::find_syntax_error(text, &forms);
}

// Whether it has the name of a method that a repr or a lookup starts from.
bool names_a_special_method(std::string_view text) {
  constexpr std::string_view kNames[] = {"__repr__", "__str__", "__getattr__", "__getattribute__",
                                         "__setattr__"};
  for (std::size_t at = 0; (at = find_text(text, "__", at)) < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (std::ranges::any_of(kNames, [&](auto name) { return rest.starts_with(name); })) return true;
  }
  return false;
}

// The number of classes, if each has no base, decorator or condition, and the text defines no
// method that could make one a hazard. Most files of tests are like this.
std::optional<std::size_t> count_plain_classes(std::string_view text,
                                               std::span<const syntax::Piece> pieces) {
  using Kind = syntax::Piece::Kind;
  std::size_t count = 0;
  for (const syntax::Piece& piece : pieces) {
    if (piece.kind != Kind::kClass) continue;
    const std::string_view rest = text.substr(piece.name.end, piece.header.end - piece.name.end);
    if (rest != ":" && rest != "(object):") return std::nullopt;
    if (piece.span.begin != piece.header.begin) return std::nullopt;
    for (auto outer = piece.parent; outer != syntax::Piece::kModule; outer = pieces[outer].parent) {
      if (pieces[outer].kind == Kind::kClause) return std::nullopt;
    }
    ++count;
  }
  return names_a_special_method(text) ? std::nullopt : std::optional(count);
}

// One file, outlined at most once.
class Entry {
 public:
  bool is_thorough = false;

  Opened open(const workspace::File& file, Caches& caches) {
    const std::scoped_lock lock(mutex_);
    if (!is_read_) load(file, caches, false);
    return {is_worth_checking_ ? module_.get() : nullptr, plain_classes_};
  }

  const Module* import(const workspace::File& file, Caches& caches) {
    const std::scoped_lock lock(mutex_);
    if (!module_) load(file, caches, true);
    return module_.get();
  }

  std::optional<workspace::Warning> warning() {
    const std::scoped_lock lock(mutex_);
    return warning_ || !module_ ? warning_ : module_->warning();
  }

 private:
  void load(const workspace::File& file, Caches& caches, bool is_imported) {
    is_read_ = true;
    const workspace::Source source = caches.texts.read(file.real_path);
    if (!source.text) {
      warning_ = {file.path, source.line, source.problem};
      return;
    }
    const std::string_view text = source.text->text();
    is_worth_checking_ = syntax::may_hold_class(text) || contains_text(text, "__getattr__");
    const bool is_hasty = file.is_installed && !is_thorough;
    if (!is_worth_checking_ && !is_imported && is_hasty) return;

    const syntax::Skimmed skimmed =
        syntax::skim(text, is_hasty ? syntax::Care::kSkipsBodies : syntax::Care::kReadsEveryLine);
    if (const auto problem =
            warning_ ? std::nullopt : find_problem(text, skimmed, is_thorough, caches.forms)) {
      const Position at = source.text->position(problem->offset);
      warning_ = {file.path, at.line, std::string(problem->reason), at.cell};
    }
    if (const auto count = is_thorough ? std::nullopt : count_plain_classes(text, skimmed.pieces)) {
      plain_classes_ = *count;
      is_worth_checking_ = false;
      if (!is_imported) return;
    }
    module_ = std::make_unique<Module>(file, source, skimmed, &caches);
  }

  std::mutex mutex_;
  bool is_read_ = false;
  bool is_worth_checking_ = false;
  std::size_t plain_classes_ = 0;
  std::unique_ptr<Module> module_;
  std::optional<workspace::Warning> warning_;
};

}  // namespace

struct Library::State {
  explicit State(const workspace::Project& scanned)
      : project(scanned),
        finder(scanned),
        caches{TextCache(scanned.workspace)},
        entries(scanned.files.size()) {
    index_by_path.reserve(project.files.size());
    for (std::size_t i = 0; i < project.files.size(); ++i) {
      index_by_path.emplace(project.files[i].real_path.string(), i);
      entries[i].is_thorough = project.files.size() <= kMostFilesParsedWhole;
    }
  }

  const Module* module_of(workspace::File file) {
    if (const auto found = index_by_path.find(file.real_path.string());
        found != index_by_path.end()) {
      return entries[found->second].import(project.files[found->second], caches);
    }
    std::unique_lock lock(mutex);
    // As in Python, a file that is imported by two names is two modules.
    const auto [position, is_new] = outside.try_emplace({file.path, file.module});
    Outside& other = position->second;
    if (is_new) other.file = std::move(file);
    lock.unlock();
    return other.entry.import(other.file, caches);
  }

  Imported find(std::string_view name, const workspace::File& importer) {
    using enum workspace::Found::Kind;
    workspace::Found found = finder.find(name, importer);
    if (found.kind == kNamespace) return {Imported::Kind::kNamespace};
    if (found.kind == kNative) return {Imported::Kind::kNative};
    const Module* module = found.kind == kSource ? module_of(std::move(found.file)) : nullptr;
    return {module != nullptr ? Imported::Kind::kSource : Imported::Kind::kMissing, module};
  }

  // A file that is imported but not scanned.
  struct Outside {
    workspace::File file;
    Entry entry;
  };

  const workspace::Project& project;
  workspace::ImportFinder finder;
  Caches caches;
  std::vector<Entry> entries;  // for each of the project's files
  TextMap<std::string_view, std::size_t> index_by_path;
  LargeMemo<std::string, Imported> imports;
  std::mutex mutex;  // guards `outside`
  std::map<std::pair<std::string, std::string>, Outside> outside;
};

Library::Library(const workspace::Project& project) : state_(std::make_unique<State>(project)) {}

Library::~Library() = default;

Opened Library::open(std::size_t index) {
  return state_->entries[index].open(state_->project.files[index], state_->caches);
}

Imported Library::import(std::string_view name, const Module& importer) {
  std::string key = std::string(name) + '\n';
  workspace::ImportFinder::append_viewpoint(importer.file(), key);
  return state_->imports.get(key, [&] { return state_->find(name, importer.file()); });
}

std::vector<workspace::Warning> Library::warnings() const {
  std::vector<workspace::Warning> warnings;
  for (Entry& entry : state_->entries) {
    if (auto warning = entry.warning()) warnings.push_back(std::move(*warning));
  }
  return warnings;
}

}  // namespace reprlint::outline
