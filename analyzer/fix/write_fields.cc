// Gives a record's field `repr=False`.
#include <fmt/format.h>

#include "analyzer/fix/writer.h"
#include "analyzer/model/class.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"

namespace reprlint::fix {

bool Writer::hide_field(const syntax::Assign& assign, const model::Class& owner) {
  const auto insert = [&](std::size_t at, std::string text) {
    edits_.push_back({at, at, std::move(text)});
  };
  const auto* call = assign.value != nullptr ? assign.value->as<syntax::Call>() : nullptr;
  const catalog::Call* entry =
      call ? model::call_entry(model::resolve({&module_}, *call->callee)) : nullptr;
  if (entry != nullptr && entry->role == catalog::Role::kRecordField) {
    if (const syntax::Expr* given = model::keyword(call->arguments, "repr")) {
      edits_.push_back({given->span.begin, given->span.end, "False"});
      return true;
    }
    // The last argument's own brackets are not in its span, so this goes by the call's.
    const std::size_t close = call->span.end - 1;
    const std::string_view before = trimmed(lead_of(close));
    if (!before.empty()) {
      insert(close, before.ends_with('(')   ? "repr=False"
                    : before.ends_with(',') ? " repr=False"
                                            : ", repr=False");
      return true;
    }
    if (call->arguments.empty()) return false;
    const syntax::Span last = call->arguments.back().value->span;
    const std::string_view rest = text_.substr(last.end, close - last.end);
    std::string_view lead = lead_of(last.begin);
    const std::string_view indent = take_while(lead, is_blank);
    if (rest.starts_with(',')) {
      insert(close - lead_of(close).size(), fmt::format("{}repr=False,\n", indent));
    } else if (rest.find(')') == std::string_view::npos) {
      insert(last.end, ", repr=False");
    } else {
      return false;
    }
    return true;
  }

  const std::string function = spell(model::record_of(owner)->entry->field_function, owner);
  if (function.empty()) return false;
  if (assign.value == nullptr) {
    insert(assign.span.end, fmt::format(" = {}(repr=False)", function));
    return true;
  }
  const std::size_t equals = text_.find('=', assign.annotation->span.end);
  insert(text_.find_first_not_of(" \t", equals + 1), function + "(default=");
  insert(assign.span.end, ", repr=False)");
  return true;
}

std::string Writer::spell(const std::string& function, const model::Class& owner) {
  if (function.empty()) return {};
  const std::string module = function.substr(0, function.rfind('.'));
  std::string name = function.substr(module.size() + 1);
  const std::string package = module.substr(0, module.find('.'));
  const auto is_free = [&](const std::string& word) {
    return source_.scope().binding(word).empty() && owner.source()->body.binding(word).empty();
  };
  const syntax::Offset before = owner.source()->offset;
  for (const outline::Statement& statement : source_.scope().statements()) {
    if (statement.kind != outline::Statement::Kind::kImport || statement.branch != nullptr ||
        statement.span.begin > before)
      continue;
    const auto* import = source_.parse(statement).as<syntax::Import>();
    if (import == nullptr || import->level != 0) continue;
    for (const auto& [imported, as_name] : import->aliases) {
      std::string bound(as_name.empty() ? imported : as_name);
      if (!owner.source()->body.binding(bound).empty()) continue;
      if (import->from == module && imported == name) return bound;
      if (!import->from && imported == module) return fmt::format("{}.{}", bound, name);
    }
    // `from dataclasses import dataclass` gains `, field`.
    const std::string_view code = text_of(statement.span);
    if (import->from == module && is_free(name) && is_word_byte(code.back())) {
      if (imported_.insert(function).second)
        edits_.push_back({statement.span.end, statement.span.end, ", " + name});
      return name;
    }
  }
  return is_free(package) && add_import(module) ? function : "";
}

}  // namespace reprlint::fix
