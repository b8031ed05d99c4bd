#include "analyzer/flow/python/formatting.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/evidence/reach.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/fields.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/flow/python/quotes.h"
#include "analyzer/flow/python/records.h"
#include "analyzer/flow/state/junction.h"
#include "analyzer/model/record.h"

namespace reprlint::flow {
namespace {

using Relation = Origin::Relation;

Value some_text(Machine& m, const Value& of) {
  return m.heap.unknown(origin_of(of).derived(), Trait::kText);
}

// Text that shows the value whole.
Value whole_text(Machine& m, const Value& of) {
  Unknown* text = m.heap.unknown(origin_of(of).derived(), Trait::kText);
  if (m.is_live()) text->quotes = quotes_in_text(m, of);
  return text;
}

Value run_formatter(Machine& m, Instance& instance, Text method, bool has_format_spec) {
  m.notes.formats_subject_again |= &instance == m.subject && m.frame->depth > 0;
  const Value spec = has_format_spec ? some_text(m, {}) : Text();
  const auto own = method == "__format__" ? call_special(m, instance, method, {spec})
                                          : call_special(m, instance, method);
  if (own) return *own;
  if (has_format_spec) return some_text(m, &instance);
  return format_natively(m, instance, instance.cls->find(method)->owner, method);
}

Value format_instance(Machine& m, Instance& instance, Text method, bool has_format_spec) {
  const bool is_other = instance.is_built && &instance != m.subject && !instance.is_partner;
  if (!is_other || instance.is_being_shown)
    return run_formatter(m, instance, method, has_format_spec);
  if (!should_show(m, instance)) return some_text(m, &instance);
  // What another class's repr costs must not cut the subject's own walk short.
  const int own_steps = m.steps() - m.steps_in_others;
  instance.is_being_shown = true;
  ++m.others_shown;
  run_formatter(m, instance, method, has_format_spec);
  --m.others_shown;
  instance.is_being_shown = false;
  m.steps_in_others = m.steps() - own_steps;
  return some_text(m, &instance);
}

void format_items(Machine& m, const Items& items) {
  note_visit(m, items.grows_with);
  for_each(m, items, [&](const Value& item) { interpolate(m, item, 'r', false); });
}

void format_collection(Machine& m, Collection& collection) {
  // A builtin container prints `[...]` when it meets itself, so one that lasts ends any cycle.
  const bool lasts = collection.is_shared || collection.owner != nullptr;
  if (lasts || collection.container == Container::kGenerator) return;
  if (std::exchange(collection.is_being_formatted, true)) return;
  format_items(m, collection.items());
  collection.is_being_formatted = false;
}

// Notes that all of the value is turned into text.
void note_whole(Machine& m, const Unknown& unknown) {
  if (unknown.origin.relation < Relation::kItems) return;
  const bool is_bytes = unknown.trait == Trait::kBytes;
  if (is_bytes || unknown.trait == Trait::kCollection) note_visit(m, unknown.origin, is_bytes);
}

void format_unknown(Machine& m, Unknown& unknown, char conversion, bool has_format_spec) {
  const Origin& origin = unknown.origin;
  note_whole(m, unknown);
  const auto format = [&](const Value& value) {
    perhaps(m, {}, origin.is_data(),
            [&] { return interpolate(m, value, conversion, has_format_spec); });
  };
  // A slice or a copy is a new container each time, which its guard does not recognise.
  const bool is_copy = origin.relation == Relation::kPart || origin.relation == Relation::kItems;
  const std::vector<Value> linked =
      linked_values(m, is_copy ? origin.as(Relation::kElement) : origin);
  if (is_copy) conversion = 'r';
  ++m.links_open;
  for (const Value& value : linked) {
    // Code that has compared the two is on its guard, though a merge may have lost the answer.
    const bool is_field = origin.relation == Relation::kIs;
    const Unknown& compared = is_field ? *assumed_field(m, *m.subject, origin.path) : unknown;
    if (!was_asked(compared, "is", value) && !was_asked(unknown, "is", value)) format(value);
  }
  --m.links_open;
  note_library_effect(m, unknown, conversion == 'r' ? "__repr__" : "__str__");
  for (const Value& candidate : candidates(m, unknown)) {
    const auto* instance = as<Instance>(candidate);
    if (linked.empty() || (instance != nullptr && instance->is_built && !instance->is_partner &&
                           instance != m.subject))
      format(candidate);
  }
  // A builtin container shows each item. It also guards against a cycle, so links do not count.
  if (const fields::Type* items = unknown.instances.empty() ? item_type(m, unknown) : nullptr) {
    interpolate(m, element_of(m, origin.derived(), items), 'r', false);
  }
}

// Looks up "0.rows[1]" or "name" among the arguments of `str.format`.
Value find_field(Machine& m, Text field, const Arguments& arguments, bool is_mapping,
                 std::size_t& next_position) {
  const auto take_name = [&] {
    const Text name = field.substr(0, field.find_first_of(".[]"));
    field.remove_prefix(name.size());
    return name;
  };
  const auto as_key = [](Text name) -> Value {
    Int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    return error == std::errc() && end == name.data() + name.size() ? Value(number) : name;
  };
  const Text first = take_name();
  Value value;
  if (is_mapping) {
    value = get_item(m, arguments[0], first);
  } else if (const auto position = exactly<Int>(as_key(first)); position || first.empty()) {
    value = arguments[position ? static_cast<std::size_t>(*position) : next_position++];
  } else {
    value = arguments.keyword(first);
  }
  if (!is_set(value)) return m.heap.unknown();
  while (!field.empty()) {
    const char mark = field.front();
    field.remove_prefix(1);
    if (mark == '.') value = get_attribute(m, value, take_name());
    if (mark == '[') value = get_item(m, value, as_key(take_name()));
  }
  return value;
}

}  // namespace

void TextBuilder::add(const Value& piece) {
  const auto text = exactly<Text>(piece);
  is_exact_ &= text.has_value();
  if (is_exact_) text_ += *text;
  quotes_missing_name_ |= quotes_missing_name(piece);
  if (!quotes_of(piece).empty()) quoting_.push_back(piece);
  if (!origin_.is_data()) origin_ = origin_of(piece).derived();
  if (const auto* part = as<Unknown>(piece); part != nullptr && part->cut_from != nullptr) {
    cut_from_ = part->share != Unknown::Share::kFew ? part->cut_from : cut_from_;
  }
}

Value TextBuilder::finish(Machine& m) const {
  if (is_exact_) return m.heap.text(text_);
  Unknown* text = m.heap.unknown(origin_, Trait::kText);
  text->quotes_missing_name = quotes_missing_name_;
  for (const Value& piece : quoting_)
    text->quotes = m.heap.join(text->quotes, quotes_in_text(m, piece));
  text->cut_from = cut_from_;
  text->share = Unknown::Share::kNearlyAll;
  return text;
}

Value interpolate(Machine& m, const Value& value, char conversion, bool has_format_spec) {
  if (!m.is_live()) return {};
  const Machine::Step step(m);
  const bool is_repr = conversion == 'r' || conversion == 'a';
  if (exactly<Text>(value) && !is_repr && !has_format_spec) return value;
  if (auto* instance = as<Instance>(value)) {
    const Text method = is_repr ? "__repr__" : conversion == 's' ? "__str__" : "__format__";
    return format_instance(m, *instance, method, has_format_spec && conversion == 0);
  }
  if (auto* collection = as<Collection>(value)) {
    format_collection(m, *collection);
  } else if (const auto* bound = as<Bound>(value)) {
    // Methods and partials show what they are bound to.
    const auto* method = as<Closure>(bound->callee);
    if (method != nullptr && method->has_unknown_wrapper) return some_text(m, value);
    for (const Value& argument : bound->arguments.positional) interpolate(m, argument, 'r', false);
  } else if (auto* unknown = as<Unknown>(value)) {
    format_unknown(m, *unknown, conversion, has_format_spec);
  }
  return has_format_spec ? some_text(m, value) : whole_text(m, value);  // `:.4` cuts it
}

Value format_natively(Machine& m, Instance& instance, const model::Class* owner, Text method) {
  const catalog::NativeClass* native = owner != nullptr ? owner->native() : nullptr;
  const bool is_object = owner == &m.builtin_class("object");
  if (is_object && instance.cls->has_unknown_members()) return some_text(m, &instance);
  if (method == "__format__") return interpolate(m, &instance, 's', false);
  if (method == "__str__") {
    return is_object ? interpolate(m, &instance, 'r', false) : some_text(m, &instance);
  }
  if (native == nullptr) {
    if (owner != nullptr && model::record_of(*owner)) run_generated_repr(m, instance, *owner);
  } else if (native->repr_calls_str) {
    return whole_text(m, interpolate(m, &instance, 's', false));
  } else if (native->trait == Trait::kCollection && m.frame->closure != nullptr) {
    note_visit(m, origin_of(instance.contents));
  } else if (!instance.is_built) {
    for (const std::string& name : native->repr_reads) {
      const auto read = [&] { return get_attribute(m, &instance, name); };
      try_except(m, "AttributeError", read, [] { return Value(); });
    }
  }
  return some_text(m, &instance);
}

Value serialise(Machine& m, const Value& value) {
  const Machine::Step step(m);
  if (const auto* unknown = as<Unknown>(value)) note_whole(m, *unknown);
  if (const auto* instance = as<Instance>(value)) serialise(m, instance->contents);
  auto* collection = as<Collection>(value);
  if (collection != nullptr && !std::exchange(collection->is_being_formatted, true)) {
    note_visit(m, collection->items().grows_with);
    for_each(m, collection->items(), [&](const Value& item) { serialise(m, item); });
    collection->is_being_formatted = false;
  }
  return whole_text(m, value);
}

Value format_percent(Machine& m, Text format, const Value& operand) {
  const auto* instance = as<Instance>(operand);
  if (instance != nullptr && instance->cls->trait() == Trait::kTuple) return some_text(m, operand);
  const auto* tuple = as<Collection>(operand);
  if (tuple != nullptr && tuple->container != Container::kTuple) tuple = nullptr;

  TextBuilder result;
  Int position = 0;
  for (std::size_t at = format.find('%'); at != Text::npos; at = format.find('%')) {
    result.add(format.substr(0, at));
    format.remove_prefix(at + 1);
    Value value;
    if (const std::size_t close = format.find(')');
        format.starts_with('(') && close != Text::npos) {
      value = get_item(m, operand, format.substr(1, close - 1));
      format.remove_prefix(close + 1);
    }
    const std::size_t end = format.find_first_not_of("#0123456789-+ .*");
    if (end == Text::npos) break;
    const char conversion = format[end];
    position += std::ranges::count(format.substr(0, end), '*');
    format.remove_prefix(end + 1);
    if (conversion == '%') {
      result.add(Text("%"));
      continue;
    }
    if (!is_set(value)) value = tuple != nullptr ? get_item(m, operand, position++) : operand;
    const bool is_textual = conversion == 'r' || conversion == 's' || conversion == 'a';
    result.add(is_textual ? interpolate(m, value, conversion, end > 0) : some_text(m, value));
  }
  result.add(format);
  return result.finish(m);
}

Value format_braces(Machine& m, Text format, const Arguments& arguments, bool is_mapping) {
  TextBuilder result;
  std::size_t next_position = 0;
  for (std::size_t open = format.find('{'); open != Text::npos; open = format.find('{')) {
    result.add(format.substr(0, open));
    format.remove_prefix(open + 1);
    if (format.starts_with('{')) {
      result.add(m.heap.unknown());
      format.remove_prefix(1);
      continue;
    }
    const Text hole = format.substr(0, format.find('}'));
    format.remove_prefix(std::min(hole.size() + 1, format.size()));
    const Text field = hole.substr(0, hole.find_first_of("!:"));
    const Text tail = hole.substr(field.size());
    const Value value = find_field(m, field, arguments, is_mapping, next_position);
    const char conversion = tail.size() > 1 && tail[0] == '!' ? tail[1] : '\0';
    result.add(interpolate(m, value, conversion, tail.find(':') != Text::npos));
  }
  result.add(format);
  return result.finish(m);
}

}  // namespace reprlint::flow
