#include "analyzer/workspace/walk.h"

#include <algorithm>
#include <ranges>
#include <string_view>
#include <utility>

#include "analyzer/workspace/roots.h"
#include "common/support/error.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

constexpr std::string_view kToolFolders[] = {
    ".direnv",     ".eggs", ".git",           ".hg",         ".ipynb_checkpoints",
    ".mypy_cache", ".nox",  ".pytest_cache",  ".ruff_cache", ".svn",
    ".tox",        ".venv", "__pypackages__", "node_modules"};
constexpr std::string_view kBuildFolders[] = {"_build", "_skbuild", "build", "dist"};

// The user's own spelling, without a leading "./" or a trailing slash. Empty for ".".
std::string shown_path(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  while (path.starts_with("./")) path.remove_prefix(path.find_first_not_of('/', 1));
  return std::string(path == "." ? "" : path);
}

}  // namespace

void Walk::add(const Path& path) {
  const Workspace& workspace = folders_.workspace();
  const auto real = workspace.real_path(path);
  if (!real) throw Error("cannot scan " + path.string() + ": no such file or folder");
  Step step{.shown = shown_path(path.string()), .absolute = os::absolute(path), .real = *real};
  step.is_folder = workspace.is_folder(path);

  // A link into a package says nothing of the package's name, unless it is how it was installed.
  if (step.absolute != step.real && !layout_.place(step.absolute.parent()).is_installed) {
    step.absolute = step.real;
  }
  if (!step.is_folder) {
    visit_file(std::move(step));
    may_meet_again_ = true;
    return;
  }

  step.skips_clutter = !layout_.place(step.absolute).is_installed &&
                       !enclosing_environment(workspace, step.absolute);
  if (!step.skips_clutter) folders_.list_tree(step.absolute, threads_);
  const std::size_t met_before = files_met_;
  if (step.skips_clutter) {
    Step obedient = step;
    obedient.obeys_git = true;
    read_outer_ignores(obedient);
    run(obedient);
  }
  // A folder named outright is scanned even if git ignores all that it holds.
  if (files_met_ == met_before) run(step);
}

void Walk::read_ignores(Step& step, const Path& folder, std::string_view name) {
  const std::string text = folders_.workspace().read_small(folder / name);
  std::string_view rest = text;
  if (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  std::vector<std::string> lines;
  while (!rest.empty()) lines.emplace_back(take_until(rest, '\n'));
  if (lines.empty()) return;
  step.ignores = std::make_shared<const Ignores>(Ignores{{lines, folder}, step.ignores});
}

// What an outer repository ignores means nothing inside this one.
void Walk::enter_repository(Step& step, const Path& top) {
  step.ignores = nullptr;
  read_ignores(step, top, ".git/info/exclude");
}

// Those of the folders above the step's, from the top of its repository down.
void Walk::read_outer_ignores(Step& step) {
  const std::optional<Path> top = repository_root(folders_.workspace(), step.absolute);
  if (!top || top == step.absolute) return;
  enter_repository(step, *top);
  const std::vector<Path> above = step.absolute.parent().upward();
  for (const Path& folder : above | std::views::reverse) {
    if (folder.is_within(*top)) read_ignores(step, folder, ".gitignore");
  }
}

void Walk::run(const Step& start) {
  seen_folders_.clear();
  for (links_.push_back(start); !links_.empty(); links_.pop_front()) {
    if (links_.front().is_folder) {
      visit_folder(links_.front());
    } else {
      visit_file(links_.front());
    }
    may_meet_again_ = true;
  }
}

void Walk::visit_folder(Step step) {
  if (!seen_folders_.insert(step.real.string()).second) return;
  const Listing& listing = folders_.list(step.absolute);
  if (listing.error) {
    warnings.push_back({step.shown.empty() ? "." : step.shown.string(), 0,
                        "cannot be listed: " + listing.error.message()});
  }
  const Place* place = step.skips_clutter ? &layout_.place(step.absolute) : nullptr;
  if (place == nullptr || place->is_installed) step.skips_clutter = step.obeys_git = false;
  if (step.obeys_git && listing.has(".git")) enter_repository(step, step.absolute);
  if (step.obeys_git && listing.has(".gitignore")) read_ignores(step, step.absolute, ".gitignore");

  for (const os::FolderEntry& entry : listing.entries) {
    const bool is_folder = entry.type == os::FileType::kFolder;
    // A notebook that comes with an installed package is neither imported nor the user's to mend.
    const bool is_source =
        entry.name.ends_with(".py") || (step.skips_clutter && is_notebook(entry.name));
    if (is_folder ? entry.name == "__pycache__" : !is_source) continue;
    Step next{step.shown / entry.name,
              step.absolute / entry.name,
              step.real / entry.name,
              is_folder,
              step.skips_clutter,
              step.obeys_git,
              step.ignores};
    if (is_skipped(next, place != nullptr && !place->package.empty())) continue;
    if (entry.is_link) {
      next.real = folders_.workspace().real_path(next.real).value_or(next.real);
      // A link to a folder above leads out of what the user named.
      if (!is_folder || !step.real.is_within(next.real)) links_.push_back(std::move(next));
    } else if (is_folder) {
      visit_folder(std::move(next));
    } else {
      visit_file(std::move(next));
    }
  }
}

// One run that has followed no link meets no file twice, so only others need a record.
bool Walk::is_new(const Path& real_path) {
  if (!may_meet_again_) return true;
  for (; recorded_ < files.size(); ++recorded_)
    seen_files_.insert(files[recorded_].real_path.string());
  return !seen_files_.contains(real_path.string());
}

void Walk::visit_file(Step step) {
  ++files_met_;
  if (!is_new(step.real)) return;
  File file = layout_.describe(step.absolute.parent(), step.absolute.name());
  file.path = step.shown;
  file.real_path = std::move(step.real);
  files.push_back(std::move(file));
}

bool Walk::is_skipped(const Step& step, bool is_in_package) {
  for (const PathPatterns& patterns : exclude_) {
    if (patterns.verdict(step.absolute, step.is_folder).value_or(false)) return true;
  }
  for (const Ignores* ignores = step.ignores.get(); step.obeys_git && ignores != nullptr;
       ignores = ignores->outer.get()) {
    if (const auto verdict = ignores->patterns.verdict(step.absolute, step.is_folder)) {
      if (*verdict) return true;
      break;
    }
  }
  if (!step.is_folder || !step.skips_clutter) return false;

  const std::string_view name = step.absolute.name();
  if (is_one_of(name, kToolFolders)) return true;
  const Listing& listing = folders_.list(step.absolute);
  return listing.has("pyvenv.cfg") || listing.has("conda-meta") ||
         (is_one_of(name, kBuildFolders) && !is_in_package && !listing.is_package());
}

}  // namespace reprlint::workspace
