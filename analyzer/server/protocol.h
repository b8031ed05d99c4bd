// Findings, places and fixes as the protocol spells them, for one client.
#pragma once

#include <compare>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "analyzer/report/report.h"
#include "analyzer/server/document.h"

namespace reprlint::server {

using Json = nlohmann::json;

// From 0, and in the units that were negotiated.
struct Position {
  std::int64_t line = 0;
  std::int64_t character = 0;

  friend auto operator<=>(const Position&, const Position&) = default;
};

struct Range {
  Position start;
  Position end;

  // Touching counts, since a cursor stands between characters.
  [[nodiscard]] bool meets(const Range& other) const {
    return start <= other.end && other.start <= end;
  }
};

// Throws Json::exception if it is none.
Position position_from(const Json& position);

inline constexpr std::string_view kQuickFix = "quickfix";
inline constexpr std::string_view kFixAll = "source.fixAll.reprlint";

class Protocol {
 public:
  // Given the parameters of `initialize`. The documents must outlive it.
  Protocol(const Json& parameters, const Documents& documents);

  [[nodiscard]] Json capabilities() const;
  [[nodiscard]] bool can_watch_files() const { return can_watch_files_; }
  [[nodiscard]] bool takes_actions() const { return takes_actions_; }

  [[nodiscard]] Range range(const rules::Place& place) const;
  [[nodiscard]] Json diagnostic(const report::Diagnostic& finding) const;
  [[nodiscard]] Json diagnostic(const Notice& notice) const;
  [[nodiscard]] Json action(const report::Fix& fix, std::string_view kind) const;
  [[nodiscard]] Json hover(const std::string& markdown, const Range& range) const;

 private:
  // Null if it is not open.
  [[nodiscard]] const Documents::value_type* find_open(const Path& file) const;
  [[nodiscard]] std::string uri(const Path& file) const;
  [[nodiscard]] std::int64_t width(std::string_view text, int characters) const;

  const Documents* documents_;
  std::string encoding_ = "utf-16";
  bool can_watch_files_;
  bool takes_actions_;
  bool takes_versioned_edits_;
  bool takes_markdown_;
};

}  // namespace reprlint::server
