#include "common/support/json.h"

#include <nlohmann/json.hpp>

#include "common/support/text.h"

namespace reprlint {

using nlohmann::json;

json parse_json(std::string_view text, std::span<const std::string_view> unwanted) {
  if (unwanted.empty()) return json::parse(text);
  return json::parse(text, [&](int, json::parse_event_t event, const json& value) {
    return event != json::parse_event_t::key ||
           !is_one_of(value.get_ref<const std::string&>(), unwanted);
  });
}

json try_to_parse_json(std::string_view text) {
  return json::parse(text, nullptr, /*allow_exceptions=*/false);
}

std::string json_line(const json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace);
}

}  // namespace reprlint
