#include "analyzer/cli/report_file.h"

#include <fmt/format.h>

#include <string>

#include "analyzer/workspace/workspace.h"
#include "common/platform/file.h"
#include "common/support/error.h"

namespace reprlint::cli {
namespace {

// As page.html, the JSON of an audit and its text have them.
constexpr std::string_view kGeneratorTag = R"(<meta name="generator" content="reprlint">)";
constexpr std::string_view kAuditKey = "\n  \"not_seen\": [";
constexpr std::string_view kAuditWords = " with a repr or a hook of their own.\n";

void check_is_report(const Path& file, const std::string& old) {
  const auto has = [&](std::string_view mark) { return old.find(mark) != std::string::npos; };
  const bool is_page = names_a_page(file.string());
  if (old.empty() || (is_page ? has(kGeneratorTag) : has(kAuditKey) || has(kAuditWords))) return;
  throw Error(fmt::format("{} is not a {} that reprlint wrote, and was left alone", file.string(),
                          is_page ? "page" : "report"));
}

// A notebook's lines are counted within cells, so none of them can be looked up here.
std::string source_for_page(const std::string& file) {
  const workspace::Source source = workspace::Workspace().source(file);
  return source.text && !workspace::is_notebook(file) ? std::string(source.text->text()) : "";
}

}  // namespace

bool names_a_page(std::string_view file) {
  return file.ends_with(".html") || file.ends_with(".htm");
}

void check_report_file(const Path& file) {
  if (os::is_file(file)) check_is_report(file, os::read_file(file));
}

void write_page(const Path& file, const report::Page& page) {
  write_report_file(file, report::render_html(page, source_for_page, REPRLINT_VERSION));
}

void write_report_file(const Path& file, const std::string& text) {
  os::edit_file(file, [&](const std::string& old) {
    check_is_report(file, old);
    return text;
  });
}

}  // namespace reprlint::cli
