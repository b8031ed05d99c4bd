#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "analyzer/workspace/decode.h"
#include "common/support/json.h"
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
bool is_python(std::string_view source) {
  constexpr std::string_view kRunPython[] = {"capture", "debug", "prun", "time", "timeit"};
  take_while(source, [](char c) { return is_blank(c) || c == '\n'; });
  const std::string_view magic = take_prefix(source, "%%") ? word_at(source, 0) : "";
  return magic.empty() || is_one_of(magic, kRunPython);
}

// What starts with `% ` or `!=` continues an expression.
bool is_magic(std::string_view code) {
  if (take_prefix(code, "!")) return !code.empty() && !code.starts_with('=');
  if (!take_prefix(code, "%%") && !take_prefix(code, "%")) return false;
  return !code.empty() && ascii_lower(code[0]) >= 'a' && ascii_lower(code[0]) <= 'z';
}

// What follows `a, b.c =`, or all of the code.
std::string_view without_targets(std::string_view code) {
  std::string_view value = code;
  const auto is_in_target = [](char c) {
    return is_word_byte(c) || c == '.' || c == ',' || c == ' ';
  };
  if (take_while(value, is_in_target).empty() || !take_prefix(value, "=")) return code;
  take_while(value, is_blank);
  return value;
}

// `name?` or `??name`.
bool asks_for_help(std::string_view code) {
  const auto take_marks = [&] { return take_prefix(code, "??") || take_prefix(code, "?"); };
  const auto is_in_name = [](char c) { return is_word_byte(c) || c == '.' || c == '*'; };
  const bool starts_with_marks = take_marks();
  return !take_while(code, is_in_name).empty() && (starts_with_marks || take_marks()) &&
         trimmed(code).empty();
}

// Puts Python in the place of `%magic`, `!command`, `x = !command` and `name?`, line for line.
std::string without_magics(std::string_view source) {
  std::string python;
  while (!source.empty()) {
    std::string_view code = take_until(source, '\n');
    python += take_while(code, is_blank);
    if (const std::string_view value = without_targets(code); is_magic(value)) {
      python.append(code, 0, code.size() - value.size()).append("get_ipython()");
      while (code.ends_with('\\') && !source.empty()) {
        code = take_until(source, '\n');
        python += '\n';
      }
    } else {
      python += asks_for_help(code) ? "pass" : code;
    }
    python += '\n';
  }
  return python;
}

}  // namespace

Source decode_notebook(std::string_view bytes) try {
  constexpr std::string_view kBulky[] = {"outputs", "attachments", "widgets"};
  const Json notebook = parse_json(bytes, kBulky);
  std::string language =
      notebook.value("/metadata/language_info/name"_json_pointer,
                     notebook.value("/metadata/kernelspec/language"_json_pointer, "python"));
  std::ranges::transform(language, language.begin(), ascii_lower);
  std::string text;
  SourceText::Origin origin;
  int number = 0;
  for (const Json& cell : notebook.at("cells")) {
    ++number;
    if (cell.at("cell_type") != "code" || language.find("python") == std::string::npos) continue;
    const std::string source = source_of(cell);
    if (!is_python(source)) continue;
    origin.cells.push_back({number, text.size()});
    text += without_magics(source + '\n');
  }
  return {std::make_shared<const SourceText>(std::move(text), std::move(origin))};
} catch (const JsonTooLarge& error) {
  return {.problem = std::string("its cells are not read: it ") + error.what()};
} catch (const Json::parse_error&) {
  return {.problem = "not a notebook: it is not valid JSON"};
} catch (const Json::exception&) {
  return {.problem = "not a notebook in format 4"};
}

}  // namespace reprlint::workspace
