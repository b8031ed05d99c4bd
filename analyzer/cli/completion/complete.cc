#include "analyzer/cli/completion/complete.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "common/support/text.h"
#include "rules/rule.h"

namespace reprlint::cli {
namespace {

struct Script {
  std::string_view file;  // "reprlint.SHELL"
  std::string_view text;

  [[nodiscard]] std::string_view shell() const { return file.substr(file.find('.') + 1); }
};

constexpr auto kScripts = std::to_array<Script>({
#include "completion_scripts.inc"
});

// What --help calls the values that are paths, and those that are rules.
constexpr auto kPathValues =
    std::to_array<std::string_view>({"EXE", "FILE", "FILE.html", "LIST", "PATH"});
constexpr auto kRuleValues = std::to_array<std::string_view>({"RULES", "SUBJECT"});

// The candidates that start as the word being typed does.
class Answer {
 public:
  explicit Answer(std::string_view typed) : typed_(typed) {}

  void add_commands(std::span<const CommandOutline> commands) {
    for (const CommandOutline& command : commands) add("", command.name, command.help);
  }

  void add_names(const CommandOutline& command) {
    for (const OptionOutline& option : command.options) {
      for (const std::string& name : option.names) add("", name, option.help);
    }
  }

  // `lead` is the part of the word that comes before the value, such as "--format=".
  void add_values(const OptionOutline& option, std::string_view lead = "") {
    wants_files_ = is_one_of(option.value, kPathValues);
    for (const std::string& choice : option.choices) add(lead, choice, "");
    if (!is_one_of(option.value, kRuleValues)) return;
    if (const std::size_t comma = typed_.rfind(','); comma != std::string_view::npos) {
      lead = typed_.substr(0, comma + 1);
    }
    for (const rules::Rule& rule : rules::all_rules()) {
      add(lead, rule.code, rule.name);
      add(lead, rule.name, rule.code);
    }
  }

  [[nodiscard]] std::string text() const { return (wants_files_ ? "files\n" : "words\n") + lines_; }

 private:
  void add(std::string_view lead, std::string_view word, std::string_view meaning) {
    const std::string whole = fmt::format("{}{}", lead, word);
    if (whole.starts_with(typed_)) lines_ += fmt::format("{}\t{}\n", whole, meaning);
  }

  std::string_view typed_;
  bool wants_files_ = false;
  std::string lines_;
};

const OptionOutline* find_option(const CommandOutline& command, std::string_view name) {
  const auto found = std::ranges::find_if(
      command.options, [&](const OptionOutline& each) { return is_one_of(name, each.names); });
  return found != command.options.end() ? &*found : nullptr;
}

// Null for a command that takes another command in place of arguments.
const OptionOutline* find_positional(const CommandOutline& command) {
  const auto found = std::ranges::find_if(
      command.options, [](const OptionOutline& each) { return each.names.empty(); });
  return found != command.options.end() ? &*found : nullptr;
}

}  // namespace

std::vector<std::string> completed_shells() {
  std::vector<std::string> shells;
  shells.reserve(kScripts.size());
  for (const Script& script : kScripts) shells.emplace_back(script.shell());
  return shells;
}

std::string_view completion_script(std::string_view shell) {
  return std::ranges::find(kScripts, shell, &Script::shell)->text;
}

std::string complete(std::span<const CommandOutline> commands, std::span<const std::string> words) {
  if (words.empty()) return Answer("").text();
  const std::size_t last = words.size() - 1;
  const auto named = std::ranges::find(commands, words.front(), &CommandOutline::name);
  const bool is_named = last > 0 && named != commands.end();
  const CommandOutline& command = is_named ? *named : commands.front();
  const OptionOutline* positional = find_positional(command);

  const OptionOutline* awaits_value = nullptr;
  bool options_ended = false;
  for (std::size_t at = is_named ? 1 : 0; at <= last; ++at) {
    const std::string& word = words[at];
    const bool is_argument = awaits_value == nullptr && (options_ended || !word.starts_with('-'));
    if (is_argument && positional == nullptr) return fmt::format("command {}\n", at + 1);
    if (at == last || is_argument) continue;
    if (awaits_value != nullptr) {
      if (word != "=") awaits_value = nullptr;  // bash makes three words of `--format=json`
    } else if (word == "--") {
      options_ended = true;
    } else if (const OptionOutline* option = find_option(command, word)) {
      if (!option->value.empty()) awaits_value = option;
    }
  }

  const std::string_view typed = words[last] == "=" ? std::string_view() : words[last];
  const std::size_t equals = typed.find('=');
  Answer answer(typed);
  if (awaits_value != nullptr) {
    answer.add_values(*awaits_value);
  } else if (options_ended || !typed.starts_with('-')) {
    if (last == 0) answer.add_commands(commands);
    if (positional != nullptr) answer.add_values(*positional);
  } else if (equals == std::string_view::npos) {
    answer.add_names(command);
  } else if (const OptionOutline* option = find_option(command, typed.substr(0, equals))) {
    answer.add_values(*option, typed.substr(0, equals + 1));
  }
  return answer.text();
}

}  // namespace reprlint::cli
