#include "analyzer/report/run_log.h"

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "common/platform/encoding.h"
#include "common/support/error.h"
#include "common/support/json.h"
#include "common/support/text.h"

namespace reprlint::report {
namespace {

using nlohmann::json;

constexpr std::size_t kMostRows = 100'000;
constexpr std::size_t kMostBrokenLines = 10'000;
// A frame names its file by a number, so a short log can stand for a vast text.
constexpr std::ptrdiff_t kMostFrameBytes = std::ptrdiff_t{64} << 20;

// Each method reads all that it needs of a record, which may throw, before it changes anything.
class Reader {
 public:
  explicit Reader(std::vector<HiddenType>& hidden) : hidden_(hidden) {
    for (const HiddenType& each : hidden) rows_.emplace(Key(each.type, each.reason), rows_.size());
  }

  // False for a record that we do not know.
  bool add(const json& record) {
    if (record.contains("str")) {
      const json& pair = record["str"];
      files_.insert_or_assign(pair.at(1).get<std::int64_t>(), pair.at(0).get<std::string>());
    } else if (record.contains("placeholder")) {
      add_first_sight(record["placeholder"]);
    } else if (record.contains("total")) {
      add_totals(record["total"]);
    } else {
      return false;
    }
    return true;
  }

 private:
  using Key = std::pair<std::string, std::string>;  // type and reason

  void add_first_sight(const json& record) {
    const auto known = rows_.find(key_of(record));
    const bool needs_stacks = known == rows_.end() || hidden_[known->second].user_stack.empty();
    std::vector<LoggedFrame> user;
    std::vector<LoggedFrame> framework;
    if (needs_stacks) {
      user = stack_in(record, "user_stack");
      framework = stack_in(record, "framework_stack");
    }
    const auto pid = record.at("pid").get<std::int64_t>();
    const std::size_t row = row_of(record);
    HiddenType& hidden = hidden_[row];
    if (needs_stacks) {
      for (const LoggedFrame& frame : hidden.framework_stack) frame_bytes_ -= size_of(frame);
      hidden.user_stack = std::move(user);
      hidden.framework_stack = std::move(framework);
    }
    // A process writes this once, so a pid that comes again belongs to a later run.
    processes_[{row, pid}] = hidden.processes.size();
    hidden.processes.emplace_back();
  }

  void add_totals(const json& record) {
    const Totals totals{.count = record.at("count"),
                        .runs = record.value("runs", std::uint64_t{0}),
                        .seconds = record.value("seconds", 0.0)};
    HiddenType told{.detail = record.value("detail", ""),
                    .prevented = record.value("prevented", ""),
                    .entry = record.value("entry", ""),
                    .setting = record.value("setting", "")};
    const auto pid = record.at("pid").get<std::int64_t>();
    const std::size_t row = row_of(record);
    HiddenType& hidden = hidden_[row];
    for (const auto field :
         {&HiddenType::detail, &HiddenType::prevented, &HiddenType::entry, &HiddenType::setting}) {
      if ((hidden.*field).empty()) hidden.*field = std::move(told.*field);
    }
    const auto [process, is_new] = processes_.try_emplace({row, pid}, hidden.processes.size());
    if (is_new) hidden.processes.emplace_back();
    hidden.processes[process->second] = totals;  // they are running totals
  }

  static Key key_of(const json& record) {
    return {record.at("type").get<std::string>(), record.at("reason").get<std::string>()};
  }

  static std::ptrdiff_t size_of(const LoggedFrame& frame) {
    return std::ssize(frame.file) + std::ptrdiff_t{sizeof frame};
  }

  std::size_t row_of(const json& record) {
    const Key key = key_of(record);
    const auto [row, is_new] = rows_.try_emplace(key, hidden_.size());
    if (is_new) hidden_.push_back({.type = key.first, .reason = key.second});
    if (hidden_.size() > kMostRows) {
      throw JsonTooLarge(fmt::format("names more than the limit of {} types", kMostRows));
    }
    return row->second;
  }

  [[nodiscard]] std::vector<LoggedFrame> stack_in(const json& record, const char* name) {
    std::vector<LoggedFrame> stack;
    if (!record.contains(name)) return stack;
    for (const json& frame : record[name]) {
      const auto file = files_.find(frame.at("filename").get<std::int64_t>());
      stack.push_back({.file = file != files_.end() ? file->second : "<unknown>",
                       .line = frame.value("line", std::int64_t{0}),
                       .function = frame.value("name", ""),
                       .source = frame.value("loc", "")});
      frame_bytes_ += size_of(stack.back());
      if (frame_bytes_ > kMostFrameBytes) {
        throw JsonTooLarge(
            fmt::format("holds more than the limit of {} MiB of stacks", kMostFrameBytes >> 20));
      }
    }
    return stack;
  }

  std::vector<HiddenType>& hidden_;
  std::map<Key, std::size_t> rows_;
  std::map<std::pair<std::size_t, std::int64_t>, std::size_t> processes_;  // by row and pid
  std::map<std::int64_t, std::string> files_;
  std::ptrdiff_t frame_bytes_ = 0;
};

}  // namespace

std::optional<Totals> HiddenType::sum() const {
  std::optional<Totals> sum;
  for (const std::optional<Totals>& process : processes) {
    if (!process) continue;
    Totals& all = sum ? *sum : sum.emplace();
    all.count += process->count;
    all.runs += process->runs;
    all.seconds += process->seconds;
  }
  return sum;
}

void RunLog::read(const std::string& path, std::string_view bytes) {
  Reader reader(hidden);
  bool has_text = false;
  bool has_record = false;
  int number = 0;
  const os::SavedText saved = os::decode_saved(bytes);
  for (std::string_view rest = saved.text; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    ++number;
    if (trimmed(line).empty()) continue;
    has_text = true;
    try {
      has_record = reader.add(parse_json(line)) || has_record;
    } catch (const JsonTooLarge& error) {
      throw Error(fmt::format("{}:{}: the log {}", path, number, error.what()));
    } catch (const json::exception&) {
      if (warnings.size() == kMostBrokenLines) {
        throw Error(fmt::format("{} is not a log: over {} of its lines are no records", path,
                                kMostBrokenLines));
      }
      warnings.push_back({.file = path, .line = number, .reason = "not a whole record; skipped"});
    }
  }
  if (has_text && !has_record) {
    throw Error(fmt::format("{} is not a log: write one with `reprlint run --log FILE`", path));
  }
  paths.push_back(path);
}

std::size_t RunLog::count_types() const {
  std::set<std::string_view> types;
  for (const HiddenType& each : hidden) types.insert(each.type);
  return types.size();
}

}  // namespace reprlint::report
