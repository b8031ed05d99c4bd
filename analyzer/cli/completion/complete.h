// Completion for shells. Their scripts only pass on what has been typed, and the answer comes from
// the definitions that parse the command line, so the two cannot disagree.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprlint::cli {

struct OptionOutline {
  std::vector<std::string> names;  // with their dashes; none for a positional argument
  std::string help;
  std::string value;                 // as --help calls it, such as "FILE"; empty for a flag
  std::vector<std::string> choices;  // if only some values are allowed
};

struct CommandOutline {
  std::string name;
  std::string help;
  std::vector<OptionOutline> options;
};

// "bash" and so on.
std::vector<std::string> completed_shells();

// For one of those.
std::string_view completion_script(std::string_view shell);

// What may stand for the last of `words`, which are those typed after `reprlint`. The first of
// `commands` is the default.
//
// The first line is "words", "files" (to offer those as well) or "command N" (the words from the
// Nth on, counted from 1, are another command's). Each other line is a word, a tab and its meaning.
std::string complete(std::span<const CommandOutline> commands, std::span<const std::string> words);

}  // namespace reprlint::cli
