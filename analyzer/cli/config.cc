#include "analyzer/cli/config.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <system_error>
#include <utility>

#include "analyzer/cli/paths.h"
#include "analyzer/cli/selection.h"
#include "analyzer/cli/spelling.h"
#include "common/list/text.h"
#include "common/platform/file.h"
#include "common/support/error.h"

namespace reprlint::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kOwnFile = "reprlint.toml";
constexpr std::string_view kSharedFile = "pyproject.toml";
constexpr auto kKeys =
    std::to_array<std::string_view>({"select", "extend-select", "ignore", "exclude",
                                     "per-file-ignores", "search-paths", "catalog"});

// UTF-8 with plain line ends, however the file was saved.
std::string read_text(const fs::path& file) {
  std::string text;
  for (const std::string& line : list::decode_lines(os::read_file(file.string()))) {
    text += line + "\n";
  }
  return text;
}

class Reader {
 public:
  Reader(const fs::path& file, std::string text)
      : file_(normalised(file)), name_(for_display(file_).string()), text_(std::move(text)) {}

  // Absent if the file is shared with other tools and has no table of ours.
  std::optional<Config> read() const {
    const toml::table document = parse();
    const toml::node* shared = document.at_path("tool.reprlint").node();
    if (shared == nullptr && file_.filename() == kSharedFile) return std::nullopt;
    if (shared == nullptr) return read_settings(document, "");
    if (file_.filename() == kOwnFile) {
      fail(shared->source(),
           "in reprlint.toml the keys stand at the top level, not under `tool.reprlint`");
    }
    return read_settings(table(*shared, "tool.reprlint"), "tool.reprlint.");
  }

 private:
  [[noreturn]] void fail(const toml::source_region& at, std::string_view message) const {
    throw Error(fmt::format("{}:{}: {}", name_, at.begin.line, message));
  }

  toml::table parse() const {
    try {
      return toml::parse(text_);
    } catch (const toml::parse_error& error) {
      fail(error.source(), error.description());
    }
  }

  const toml::table& table(const toml::node& node, std::string_view key) const {
    if (!node.is_table()) fail(node.source(), fmt::format("`{}` must be a table", key));
    return *node.as_table();
  }

  std::vector<std::string> strings(const toml::node& node, std::string_view key) const {
    const std::string expected = fmt::format(R"(`{}` must be a list of strings: ["..."])", key);
    if (!node.is_array()) fail(node.source(), expected);
    std::vector<std::string> values;
    for (const toml::node& item : *node.as_array()) {
      if (!item.is_string()) fail(item.source(), expected);
      values.push_back(item.as_string()->get());
    }
    return values;
  }

  std::vector<std::string> selectors(const toml::node& node, std::string_view key) const {
    std::vector<std::string> values = strings(node, key);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = std::string(list::trim(values[i]));
      if (!is_selector(values[i])) fail((*node.as_array())[i].source(), unknown_rule(values[i]));
    }
    return values;
  }

  std::vector<PerFileIgnore> per_file_ignores(const toml::table& patterns) const {
    std::vector<PerFileIgnore> ignores;
    for (const auto& [pattern, node] : patterns) {
      if (node.is_table()) {
        fail(node.source(), R"(a pattern with a dot needs quotes: "legacy.py" = ["RL101"])");
      }
      ignores.push_back({std::string(pattern.str()), selectors(node, pattern.str())});
    }
    return ignores;
  }

  Config read_settings(const toml::table& settings, const std::string& prefix) const {
    Config config{.file = file_};
    for (const auto& [name, node] : settings) {
      const std::string_view key = name.str();
      if (key == "select") {
        config.rules.select = selectors(node, key);
      } else if (key == "extend-select") {
        config.rules.extend_select = selectors(node, key);
      } else if (key == "ignore") {
        config.rules.ignore = selectors(node, key);
      } else if (key == "exclude") {
        config.exclude = strings(node, key);
      } else if (key == "per-file-ignores") {
        config.per_file_ignores = per_file_ignores(table(node, key));
      } else if (key == "search-paths") {
        for (const std::string& folder : strings(node, key)) {
          config.search_paths.push_back(normalised(config.base() / folder));
        }
      } else if (key == "catalog") {
        table(node, key);
        config.catalog.push_back({.file = name_, .text = text_, .table = prefix + "catalog"});
      } else {
        fail(name.source(), fmt::format("unknown key `{}`; did you mean `{}`?", key,
                                        nearest_spelling(key, kKeys)));
      }
    }
    return config;
  }

  fs::path file_;
  std::string name_;
  std::string text_;
};

std::optional<Config> config_in(const fs::path& folder) {
  std::error_code ignored;
  if (const fs::path own = folder / kOwnFile; fs::is_regular_file(own, ignored)) {
    return Reader(own, read_text(own)).read();
  }
  const fs::path shared = folder / kSharedFile;
  if (!fs::is_regular_file(shared, ignored)) return std::nullopt;
  std::string text = read_text(shared);
  // A fault in a file that says nothing to us is no reason to stop.
  if (text.find("reprlint") == std::string::npos) return std::nullopt;
  return Reader(shared, std::move(text)).read();
}

std::optional<Config> config_above(const fs::path& start) {
  for (const fs::path& folder : upward_from(start)) {
    if (std::optional<Config> config = config_in(folder)) return config;
  }
  return std::nullopt;
}

fs::path common_ancestor(std::span<const fs::path> paths) {
  fs::path common = normalised(paths.empty() ? "." : paths.front());
  for (const fs::path& path : paths) {
    while (!is_within(normalised(path), common)) common = common.parent_path();
  }
  return common;
}

}  // namespace

Config read_config(const fs::path& file) {
  std::optional<Config> config = Reader(file, read_text(file)).read();
  if (!config) throw Error(fmt::format("{} has no [tool.reprlint] table", file.string()));
  return *std::move(config);
}

Config find_config(std::span<const fs::path> paths) {
  std::optional<Config> config = config_above(common_ancestor(paths));
  if (!config) config = config_above(".");
  return std::move(config).value_or(Config());
}

}  // namespace reprlint::cli
