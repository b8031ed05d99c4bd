#include "analyzer/outline/source_file.h"

#include <algorithm>
#include <string>

#include "analyzer/syntax/bodies.h"
#include "analyzer/syntax/parse.h"
#include "analyzer/syntax/skim.h"
#include "common/support/bytes.h"
#include "common/support/hash.h"

namespace reprlint::outline {
namespace {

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

}  // namespace

Opened SourceFile::open(Caches& caches) {
  const std::scoped_lock lock(mutex_);
  if (!is_read_) load(caches, /*is_imported=*/false);
  return {is_worth_checking_ ? module_.get() : nullptr, plain_classes_, warning_.has_value()};
}

const Module* SourceFile::import(Caches& caches) {
  const std::scoped_lock lock(mutex_);
  if (!module_) load(caches, /*is_imported=*/true);
  return module_.get();
}

Stamp SourceFile::stamp() {
  const std::scoped_lock lock(mutex_);
  if (!version_) version_ = os::file_version(file_.real_path).value_or(os::FileVersion());
  Digest digest;
  digest.add(file_.real_path.string())
      .add(file_.root.string())
      .add(file_.module)
      .add(file_.short_path);
  digest.add(file_.is_installed).add(is_thorough_);
  digest.add(version_->size).add(version_->modified).add(version_->touched);
  return {&file_, digest.value()};
}

std::optional<workspace::Warning> SourceFile::warning() {
  const std::scoped_lock lock(mutex_);
  return warning_ || !module_ ? warning_ : module_->warning();
}

bool SourceFile::has_passing_warning() {
  const std::scoped_lock lock(mutex_);
  return is_unreadable_ || (!warning_ && module_ && module_->warning());
}

void SourceFile::load(Caches& caches, bool is_imported) {
  is_read_ = true;
  const workspace::Source source = caches.texts.read(file_.real_path);
  if (!version_) version_ = source.version;
  if (!source.text) {
    is_unreadable_ = source.version.size == 0;
    warning_ = {.file = file_.path,
                .line = source.line,
                .reason = source.problem,
                .is_skipped = !file_.is_installed};
    return;
  }
  const std::string_view text = source.text->text();
  is_worth_checking_ = syntax::may_hold_class(text) || names_a_special_method(text);
  // The errors of an installed file are not the user's to mend, so as little is read as can be.
  const bool is_hasty = file_.is_installed && !is_thorough_;
  if (!is_worth_checking_ && !is_imported && is_hasty) return;

  const syntax::Skimmed skimmed =
      syntax::skim(text, is_hasty ? syntax::Care::kSkipsBodies : syntax::Care::kReadsEveryLine);
  if (const auto problem =
          warning_ ? std::nullopt : find_problem(text, skimmed, is_thorough_, caches.forms)) {
    const Position at = source.text->position(problem->offset);
    warning_ = {file_.path, at.line, std::string(problem->reason), at.cell};
  }
  if (const auto count = is_thorough_ ? std::nullopt : count_plain_classes(text, skimmed.pieces)) {
    plain_classes_ = *count;
    is_worth_checking_ = false;
    if (!is_imported) return;
  }
  module_ = std::make_unique<Module>(file_, source, skimmed, &caches);
}

}  // namespace reprlint::outline
