#include <re2/re2.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "analyzer/workspace/decode.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

using Json = nlohmann::json;

// The format allows one string, or a list of lines.
std::string source_of(const Json& cell) {
  std::string source;
  for (const Json& part : cell.at("source")) source += part.get<std::string>();
  normalise_line_ends(source);
  return source;
}

// A cell magic takes the whole cell. Only some of them run it as Python.
bool is_python(const std::string& source) {
  static const RE2 magic(R"(\A\s*%%(\w+))");
  constexpr std::string_view kRunPython[] = {"capture", "debug", "prun", "time", "timeit"};
  std::string name;
  return !RE2::PartialMatch(source, magic, &name) || is_one_of(name, kRunPython);
}

// Puts Python in the place of `%magic`, `!command`, `x = !command` and `name?`. A line that starts
// with `% ` or `!=` continues an expression.
void blank_magics(std::string& source) {
  static const RE2 magic(
      R"((?m)^([ \t]*(?:[\w., ]+=[ \t]*)?)(?:%%?[a-zA-Z]|![^=\n])(?:.*\\\n)*.*$)");
  static const RE2 help(R"((?m)^([ \t]*)(?:\?\??[\w.*]+|[\w.*]+\?\??)[ \t]*$)");
  std::string blanked;
  re2::StringPiece match[2];
  std::size_t copied = 0;
  while (magic.Match(source, copied, source.size(), RE2::UNANCHORED, match, 2)) {
    const auto start = static_cast<std::size_t>(match[0].data() - source.data());
    blanked.append(source, copied, start + match[1].size() - copied).append("get_ipython()");
    blanked.append(static_cast<std::size_t>(std::ranges::count(match[0], '\n')), '\n');
    copied = start + match[0].size();
  }
  source = blanked.append(source, copied);
  RE2::GlobalReplace(&source, help, R"(\1pass)");
}

}  // namespace

Source decode_notebook(std::string_view bytes) try {
  const Json notebook = Json::parse(bytes, [](int, Json::parse_event_t event, const Json& value) {
    return event != Json::parse_event_t::key || (value != "outputs" && value != "attachments");
  });
  const std::string language =
      notebook.value("/metadata/language_info/name"_json_pointer,
                     notebook.value("/metadata/kernelspec/language"_json_pointer, "python"));
  std::string text;
  SourceText::Origin origin;
  int number = 0;
  for (const Json& cell : notebook.at("cells")) {
    ++number;
    if (cell.at("cell_type") != "code" || !RE2::PartialMatch(language, "(?i)python")) continue;
    std::string source = source_of(cell);
    if (!is_python(source)) continue;
    blank_magics(source);
    origin.cells.push_back({number, text.size()});
    text += source + '\n';
  }
  return {std::make_shared<const SourceText>(std::move(text), std::move(origin))};
} catch (const Json::parse_error&) {
  return {.problem = "not a notebook: it is not valid JSON"};
} catch (const Json::exception&) {
  return {.problem = "not a notebook in format 4"};
}

}  // namespace reprlint::workspace
