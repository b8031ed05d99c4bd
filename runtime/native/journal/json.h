#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/list/text.h"

namespace reprlint::native {

inline std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : list::one_line(text)) {
    if (c == '"' || c == '\\') json += '\\';
    json += c;
  }
  return json + '"';
}

// Builds one JSON object. The log has four kinds of record, which do not warrant a library in
// every traced process.
class JsonObject {
 public:
  JsonObject& json(std::string_view key, std::string_view value) {
    if (!members_.empty()) members_ += ", ";
    members_.append(json_string(key)).append(": ").append(value);
    return *this;
  }
  JsonObject& text(std::string_view key, std::string_view value) {
    return json(key, json_string(value));
  }
  JsonObject& number(std::string_view key, std::int64_t value) {
    return json(key, std::to_string(value));
  }

  std::string str() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace reprlint::native
