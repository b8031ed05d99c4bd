#include "analyzer/flow/python/strings.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/formatting.h"
#include "analyzer/flow/python/iteration.h"

namespace reprlint::flow {
namespace {

constexpr Text kWhitespace = " \t\r\n";

bool is_upper(unsigned char c) { return std::isupper(c) != 0; }
bool is_lower(unsigned char c) { return std::islower(c) != 0; }
bool is_digit(unsigned char c) { return std::isdigit(c) != 0; }

Value has_affix(Text text, const Value& affixes, bool at_start) {
  const auto matches = [&](const Value& affix) {
    return at_start ? text.starts_with(*exactly<Text>(affix))
                    : text.ends_with(*exactly<Text>(affix));
  };
  const auto is_text = [](const Value& value) { return exactly<Text>(value).has_value(); };
  if (is_text(affixes)) return matches(affixes);
  const auto* several = as<Collection>(affixes);
  if (several != nullptr && is_complete(*several) &&
      std::ranges::all_of(several->items().known, is_text, &Item::value)) {
    return std::ranges::any_of(several->items().known, matches, &Item::value);
  }
  return is_missing_name(text) ? Value(false) : Value();
}

Text strip(Text text, Text name, Text characters) {
  if (name != "rstrip")
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  if (name != "lstrip") text = text.substr(0, text.find_last_not_of(characters) + 1);
  return text;
}

std::vector<Value> split_at(Text text, Text separator) {
  std::vector<Value> parts;
  for (std::size_t at = text.find(separator); at != Text::npos; at = text.find(separator)) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

Value join(Machine& m, const Value& separator, const Items& parts) {
  TextBuilder joined;
  for (const Item& part : parts.known) {
    if (&part != parts.known.data()) joined.add(separator);
    joined.add(part.value);
  }
  if (!parts.is_complete()) {
    Unknown* rest = m.heap.unknown(origin_of(parts.rest));
    rest->quotes = quotes_of(parts.rest);
    joined.add(rest);
  }
  return joined.finish(m);
}

Value change_case(Machine& m, Text text, bool to_upper) {
  std::string changed(text);
  for (char& c : changed) {
    const auto byte = static_cast<unsigned char>(c);
    c = static_cast<char>(to_upper ? std::toupper(byte) : std::tolower(byte));
  }
  return m.heap.text(changed);
}

Value call_without_arguments(Machine& m, Text text, Text name) {
  using std::ranges::any_of;
  if (name == "lower" || name == "casefold") return change_case(m, text, false);
  if (name == "upper") return change_case(m, text, true);
  if (name == "isupper") return any_of(text, is_upper) && !any_of(text, is_lower);
  if (name == "islower") return any_of(text, is_lower) && !any_of(text, is_upper);
  if (name == "isdigit") return !text.empty() && std::ranges::all_of(text, is_digit);
  if (name.ends_with("strip")) return strip(text, name, kWhitespace);
  return {};
}

Value call_with_text(Machine& m, Text text, Text name, Text other, const Arguments& arguments) {
  if (name == "replace" && arguments.size() == 2) {
    return join(m, arguments[1], m.heap.tuple(split_at(text, other))->items());
  }
  if (arguments.size() != 1) return {};
  if (name.ends_with("strip")) return strip(text, name, other);
  if (name == "split") return m.heap.tuple(split_at(text, other));
  if (name == "removeprefix") return text.starts_with(other) ? text.substr(other.size()) : text;
  if (name == "removesuffix") {
    return text.substr(0, text.size() - (text.ends_with(other) ? other.size() : 0));
  }
  const std::size_t at = text.find(other);
  if (name == "find") return at == Text::npos ? Int{-1} : static_cast<Int>(at);
  if (name != "partition") return {};
  if (at == Text::npos) return m.heap.tuple({text, Text(), Text()});
  return m.heap.tuple({text.substr(0, at), other, text.substr(at + other.size())});
}

}  // namespace

Value call_text_method(Machine& m, Text text, Text name, const Arguments& arguments) {
  Value result;
  if (name == "format" || name == "format_map") {
    result = format_braces(m, text, arguments, name == "format_map");
  } else if (name == "join") {
    result = join(m, text, visit_all(m, arguments[0]));
  } else if (name == "startswith" || name == "endswith") {
    if (arguments.size() == 1) result = has_affix(text, arguments[0], name == "startswith");
  } else if (arguments.size() == 0) {
    result = call_without_arguments(m, text, name);
  } else if (const auto other = exactly<Text>(arguments[0]); other && !other->empty()) {
    result = call_with_text(m, text, name, *other, arguments);
  }
  return is_set(result) ? result : opaque_result(m, arguments);
}

}  // namespace reprlint::flow
