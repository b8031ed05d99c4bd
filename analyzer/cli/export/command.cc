#include "analyzer/cli/export/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "analyzer/cli/export/rcfile.h"
#include "analyzer/cli/options.h"
#include "analyzer/report/console.h"
#include "analyzer/report/wording.h"
#include "analyzer/scan/session.h"
#include "analyzer/workspace/imports.h"
#include "analyzer/workspace/installation.h"
#include "common/list/name.h"
#include "common/list/read.h"
#include "common/platform/file.h"
#include "common/support/error.h"

namespace reprlint::cli {
namespace {

constexpr std::string_view kUsualOutput = ".viztracerrc";

// The lines that hide a repr. VizTracer probes no attributes, and knows nothing of barriers.
std::vector<list::Line> lines_that_hide(const list::List& list) {
  std::vector<std::string> allowed;
  for (const list::Line& line : list.lines) {
    if (line.entry && line.entry->allow) allowed.push_back(line.entry->pattern);
  }
  std::vector<list::Line> lines = list.lines;
  std::erase_if(lines, [&](const list::Line& line) {
    if (!line.entry || line.entry->on_getattr || line.entry->barrier) return true;
    return std::ranges::any_of(allowed, [&](const std::string& pattern) {
      return list::matches(pattern, line.entry->pattern);
    });
  });
  return lines;
}

// Whether the file has this word in it. A native type's name leads to its package's __init__.py,
// which as a rule does not.
bool mentions(const workspace::Workspace& workspace, const Path& file, std::string_view word) {
  const workspace::Source source = workspace.source(file);
  return source.text && source.text->text().find(word) != std::string_view::npos;
}

// The file under `root` that defines what `pattern` names. For a pattern that spans a package, its
// folder, with a final slash, because VizTracer compares prefixes.
std::optional<std::string> source_of(const workspace::Workspace& workspace,
                                     std::string_view pattern, const Path& root) {
  const std::size_t star = pattern.find('*');
  const std::size_t dot = pattern.rfind('.', star);
  if (dot == std::string_view::npos) return std::nullopt;
  const Path home = workspace::home_of(
      workspace, pattern.substr(0, star == std::string_view::npos ? star : dot), root);
  if (star == std::string_view::npos) {
    return mentions(workspace, home, pattern.substr(dot + 1)) ? std::optional(home.string())
                                                              : std::nullopt;
  }
  std::string folder(pattern.substr(0, dot));
  std::ranges::replace(folder, '.', '/');
  if (workspace.is_folder(root / folder)) return (root / folder / "").string();
  const bool is_module = home.name() != "__init__.py" && mentions(workspace, home, "");
  return is_module ? std::optional(home.string()) : std::nullopt;
}

// Python names a file by the path that its environment was reached through, links and all.
std::vector<std::string> spellings_of(const std::string& path, const Path& python) {
  const std::string prefix = workspace::prefix_of(python);
  const std::string real_prefix = os::resolved(prefix);
  if (real_prefix == prefix || !path.starts_with(real_prefix + '/')) return {path};
  return {path, prefix + path.substr(real_prefix.size())};
}

// VizTracer splits the setting at white space, which a relative path may avoid.
std::optional<std::string> as_one_word(const std::string& path) {
  for (const std::string& form : {path, os::for_display(path).string()}) {
    if (form.find_first_of(" \t\n\r\f\v") == std::string::npos) return form;
  }
  return std::nullopt;
}

// The search path, and then the folders of scripts, which are not on it.
std::vector<Path> import_roots(const workspace::Project& project, const Path& list) {
  std::set<std::string> script_folders = {os::resolved(list).parent()};
  for (const workspace::File& file : project.files) script_folders.insert(file.root);
  std::vector<Path> roots = project.search_path;
  roots.insert(roots.end(), script_folders.begin(), script_folders.end());
  return roots;
}

std::vector<std::string> files_to_exclude(const ExportOptions& options) {
  const list::List list = list::read(options.list);
  for (const std::string& warning : list.warnings) report::warn(warning);
  const workspace::Project project = scan::Session().prepare({.python = options.python}).project;
  const std::vector<Path> roots = import_roots(project, options.list);

  std::set<std::string> files;
  std::vector<workspace::Warning> warnings;
  for (const list::Line& line : lines_that_hide(list)) {
    const std::string& pattern = line.entry->pattern;
    const auto leave_out = [&](const std::string& reason) {
      warnings.push_back(
          {options.list, line.number, fmt::format("left out {}: {}", pattern, reason)});
    };
    std::optional<std::string> source;
    for (const Path& root : roots) {
      source = source_of(project.workspace, pattern, root);
      if (source) break;
    }
    if (!source) {
      leave_out("no source file for it is in this project or its environment (see --python)");
      continue;
    }
    for (const std::string& path : spellings_of(*source, project.environment.python)) {
      if (auto word = as_one_word(path)) {
        files.insert(std::move(*word));
      } else {
        leave_out(fmt::format("VizTracer cannot read the white space in {}", path));
      }
    }
  }
  report::print_warnings(warnings, true);
  return {files.begin(), files.end()};
}

}  // namespace

int export_command(const ExportOptions& options) {
  const std::vector<std::string> files = files_to_exclude(options);
  const Path output = options.output.value_or(kUsualOutput);
  try {
    os::edit_file(output, [&](const std::string& old) {
      if (!old.empty() && output.name() != kUsualOutput && !is_rcfile(old)) {
        throw Error("it is not a configuration of VizTracer, which has a [default] section");
      }
      return with_excluded_files(old, files);
    });
  } catch (const Error& error) {
    throw Error(fmt::format("cannot update {}: {}", output.string(), error.what()));
  }
  report::print_aside(fmt::format(
      "Wrote {} to {}.\nVizTracer will leave out those files and all that they call. It will still "
      "repr their objects in other files.\n",
      report::counted(files.size(), "path"), report::printable(output.string())));
  return kExitClean;
}

}  // namespace reprlint::cli
