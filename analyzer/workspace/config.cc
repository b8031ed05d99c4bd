#include "analyzer/workspace/config.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "analyzer/workspace/toml_limits.h"
#include "common/platform/encoding.h"
#include "common/platform/file.h"
#include "common/support/error.h"
#include "common/support/spelling.h"
#include "common/support/text.h"

namespace reprlint::workspace {
namespace {

constexpr std::string_view kOwnFile = "reprlint.toml";
constexpr std::string_view kSharedFile = "pyproject.toml";
constexpr auto kKeys = std::to_array<std::string_view>(
    {"select", "extend-select", "ignore", "exclude", "per-file-ignores", "search-paths", "catalog",
     "fail-on", "baseline"});
constexpr std::string_view kSeverities[] = {"error", "warning", "note"};

class ConfigReader {
 public:
  ConfigReader(const Workspace& workspace, const Path& file)
      : file_(os::absolute(file)),
        name_(os::for_display(file_)),
        saved_(os::decode_saved(workspace.read(file))) {}

  // A fault in a shared file that says nothing to us is no reason to stop.
  [[nodiscard]] bool may_concern_us() const {
    return file_.name() != kSharedFile || saved_.text.find("reprlint") != std::string::npos ||
           saved_.text.find('\0') != std::string::npos;
  }

  // Absent if the file is shared with other tools and has no table of ours.
  std::optional<Config> read() const {
    const toml::table document = parse();
    const toml::node* shared = document.at_path("tool.reprlint").node();
    if (shared == nullptr && file_.name() == kSharedFile) return std::nullopt;
    if (shared == nullptr) return read_settings(document, "");
    if (file_.name() == kOwnFile) {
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
    if (!saved_.problem.empty()) {
      throw Error(fmt::format("{}:{}: {}", name_, saved_.line, saved_.problem));
    }
    check_toml_limits(name_, saved_.text);
    try {
      return toml::parse(saved_.text);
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

  std::vector<std::string> selectors(const toml::node& node, std::string_view key,
                                     Config& config) const {
    std::vector<std::string> values = strings(node, key);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = std::string(trimmed(values[i]));
      config.selectors.emplace_back(values[i], (*node.as_array())[i].source().begin.line);
    }
    return values;
  }

  std::vector<PerFileIgnore> per_file_ignores(const toml::table& patterns, Config& config) const {
    std::vector<PerFileIgnore> ignores;
    for (const auto& [pattern, node] : patterns) {
      if (node.is_table()) {
        fail(node.source(), R"(a pattern with a dot needs quotes: "legacy.py" = ["RL101"])");
      }
      ignores.push_back({std::string(pattern.str()), selectors(node, pattern.str(), config)});
    }
    return ignores;
  }

  Config read_settings(const toml::table& settings, const std::string& prefix) const {
    Config config{.file = file_};
    for (const auto& [name, node] : settings) {
      const std::string_view key = name.str();
      if (key == "select") {
        config.rules.select = selectors(node, key, config);
      } else if (key == "extend-select") {
        config.rules.extend_select = selectors(node, key, config);
      } else if (key == "ignore") {
        config.rules.ignore = selectors(node, key, config);
      } else if (key == "exclude") {
        config.exclude = strings(node, key);
      } else if (key == "per-file-ignores") {
        config.per_file_ignores = per_file_ignores(table(node, key), config);
      } else if (key == "search-paths") {
        for (const std::string& folder : strings(node, key)) {
          config.search_paths.push_back(os::absolute(config.base() / folder));
        }
      } else if (key == "fail-on") {
        config.fail_on = node.value_or(std::string());
        if (!is_one_of(config.fail_on, kSeverities))
          fail(node.source(), R"(`fail-on` must be "error", "warning" or "note")");
      } else if (key == "baseline") {
        const std::string file = node.value_or(std::string());
        if (file.empty()) fail(node.source(), "`baseline` must be the name of a file");
        config.baseline = os::absolute(config.base() / file);
      } else if (key == "catalog") {
        table(node, key);
        config.catalog.push_back({.file = name_, .text = saved_.text, .table = prefix + "catalog"});
      } else {
        fail(name.source(), fmt::format("unknown key `{}`; did you mean `{}`?", key,
                                        nearest_spelling(key, kKeys)));
      }
    }
    return config;
  }

  Path file_;
  std::string name_;
  os::SavedText saved_;
};

std::optional<Config> config_above(const Workspace& workspace, const Path& start) {
  for (const Path& folder : start.upward()) {
    for (const std::string_view name : {kOwnFile, kSharedFile}) {
      if (!workspace.is_file(folder / name)) continue;
      const ConfigReader reader(workspace, folder / name);
      if (auto config = reader.may_concern_us() ? reader.read() : std::nullopt) return config;
    }
  }
  return std::nullopt;
}

Path common_ancestor(std::span<const Path> paths) {
  Path common = os::absolute(paths.empty() ? "." : paths.front());
  for (const Path& path : paths) {
    const Path full = os::absolute(path);
    while (!full.is_within(common) && !common.is_root()) common = common.parent();
  }
  return common;
}

}  // namespace

Config read_config(const Workspace& workspace, const Path& file) {
  std::optional<Config> config = ConfigReader(workspace, file).read();
  if (!config) throw Error(fmt::format("{} has no [tool.reprlint] table", file.string()));
  return *std::move(config);
}

Config find_config(const Workspace& workspace, std::span<const Path> paths) {
  std::optional<Config> config = config_above(workspace, common_ancestor(paths));
  if (!config) config = config_above(workspace, os::current_folder());
  return std::move(config).value_or(Config());
}

}  // namespace reprlint::workspace
