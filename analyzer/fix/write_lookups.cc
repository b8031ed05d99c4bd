// Makes a `__getattr__` raise AttributeError in place of another exception.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "analyzer/fix/writer.h"
#include "analyzer/model/class.h"
#include "analyzer/model/names.h"
#include "analyzer/syntax/tokens.h"
#include "analyzer/syntax/visit.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::fix {
namespace {

// It starts with a line end, and has none at its own.
std::string handler_for(const std::set<std::string>& exceptions, std::string_view variable,
                        std::string_view indent, std::string_view step) {
  const std::string names = fmt::to_string(fmt::join(exceptions, ", "));
  return fmt::format("\n{0}except {1}:\n{0}{2}raise AttributeError({3}) from None", indent,
                     exceptions.size() > 1 ? "(" + names + ")" : names, step, variable);
}

// Where each line starts that may be indented. One that continues a string may not.
std::vector<std::size_t> later_lines(std::string_view code) {
  std::vector<std::size_t> starts;
  syntax::Tokenizer tokens(code);
  for (std::size_t at = 0; at < code.size();) {
    const syntax::Token token = tokens.next();
    const bool is_last = token.kind == syntax::Token::Kind::kEnd;
    if (token.kind != syntax::Token::Kind::kString && !is_last) continue;
    for (const std::size_t end = is_last ? code.size() : tokens.offset_of(token); at < end; ++at) {
      if (code[at] == '\n' && at + 1 < code.size() && code[at + 1] != '\n')
        starts.push_back(at + 1);
    }
    at += token.text.size();
  }
  return starts;
}

}  // namespace

bool Writer::convert_errors(const syntax::FunctionDef& def, const Patch& patch,
                            std::string_view variable) {
  std::map<syntax::Offset, const syntax::Raise*> raises;
  syntax::for_each_statement(def.function.body, syntax::mentioning("raise"), [&](const auto& each) {
    if (const auto* raise = each.template as<syntax::Raise>()) raises[raise->span.begin] = raise;
  });
  // One statement may lie within another, as the body of `if self._rows[name]:` does.
  std::map<syntax::Offset, std::pair<const syntax::Stmt*, std::set<std::string>>> tried;
  std::map<syntax::Offset, const syntax::Raise*> replaced;
  for (const auto& [at, exception] : patch.wrong_errors) {
    if (const auto raise = raises.find(at); raise != raises.end()) {
      replaced.insert(*raise);
      continue;
    }
    const syntax::Stmt* statement = statement_at(def, at);
    auto& [place, exceptions] = tried[statement != nullptr ? statement->span.begin : 0];
    place = statement;
    exceptions.insert(exception);
  }
  for (syntax::Offset end = 0; const auto& [begin, attempt] : tried) {
    if (begin < end || !add_try(def, attempt.first, attempt.second, variable)) return false;
    end = attempt.first != nullptr ? attempt.first->span.end : def.span.end;
  }
  return std::ranges::all_of(
      replaced, [&](const auto& each) { return replace_raise(*each.second, variable); });
}

// `raise KeyError(f"no {name}")` keeps its message.
bool Writer::replace_raise(const syntax::Raise& raise, std::string_view variable) {
  const auto* call = raise.exception != nullptr ? raise.exception->as<syntax::Call>() : nullptr;
  const auto is_keyword = [](const syntax::Argument& each) { return !each.keyword.empty(); };
  const bool keeps_arguments =
      call != nullptr && std::ranges::none_of(call->arguments, is_keyword) &&
      model::as<model::Class>(model::resolve({&module_}, *call->callee)) != nullptr;
  const syntax::Span span = keeps_arguments ? call->callee->span : raise.span;
  if (text_of(span).find('\n') != std::string_view::npos) return false;
  edits_.push_back({span.begin, span.end,
                    keeps_arguments ? "AttributeError"
                                    : fmt::format("raise AttributeError({}) from None", variable)});
  return true;
}

// `statement` is null for a body that shares the line of its `def`.
bool Writer::add_try(const syntax::FunctionDef& def, const syntax::Stmt* statement,
                     const std::set<std::string>& exceptions, std::string_view variable) {
  const std::string_view step = step_of(def);
  const syntax::Span first = def.function.body.front()->span;
  if (step.empty() || (statement == nullptr && trimmed(lead_of(first.begin)).empty())) return false;
  const syntax::Span span =
      statement != nullptr ? statement->span : syntax::Span{first.begin, def.span.end};

  const std::string indent = statement != nullptr
                                 ? std::string(lead_of(span.begin))
                                 : fmt::format("{}{}", lead_of(def.function.offset), step);
  const std::string opening = fmt::format("try:\n{}{}", indent, step);
  if (statement != nullptr) {
    edits_.push_back({span.begin, span.begin, opening});
  } else {
    move_body(def, indent).text += opening;
  }
  const std::size_t end = find_any<'\n'>(text_, span.end - 1);
  for (const std::size_t line : later_lines(text_of(span)))
    edits_.push_back({span.begin + line, span.begin + line, std::string(step)});
  edits_.push_back({end, end, handler_for(exceptions, variable, indent, step)});
  return true;
}

// `__getattr__ = dict.__getitem__` becomes a `def` that calls it.
bool Writer::spell_out_hook(const syntax::Assign& assign, const Patch& patch) {
  const model::Class& owner = *patch.target.owner;
  const std::string_view outer = lead_of(owner.source()->offset);
  const std::string_view lead = lead_of(assign.span.begin);
  const std::size_t end = find_any<'\n'>(text_, assign.span.begin);
  const std::string_view after =
      assign.span.end <= end ? trimmed(text_of({assign.span.end, static_cast<syntax::Offset>(end)}))
                             : ";";
  if (assign.targets.size() != 1 || !trimmed(lead).empty() || !lead.starts_with(outer) ||
      after.starts_with(';'))
    return false;
  const std::string_view step = lead.substr(outer.size());
  const std::string indent = fmt::format("{}{}", lead, step);
  const std::string_view function = text_of(assign.value->span);
  const bool is_method = assign.value->as<syntax::Name>() && owner.own(function) != nullptr;
  const std::string call = is_method ? fmt::format("return self.{}(name)", function)
                                     : fmt::format("return {}(self, name)", function);

  std::string text = "def __getattr__(self, name):\n" + indent;
  if (!patch.refused.empty()) {
    text += fmt::format("{0}\n{1}{2}raise AttributeError(name)\n{1}",
                        test_of(patch, "name", indent, step), indent, step);
  }
  std::set<std::string> exceptions;
  for (const WrongError& error : patch.wrong_errors) exceptions.insert(error.exception);
  text += exceptions.empty() ? call
                             : fmt::format("try:\n{}{}{}{}", indent, step, call,
                                           handler_for(exceptions, "name", indent, step));
  edits_.push_back({assign.span.begin, assign.span.end, std::move(text)});
  return true;
}

}  // namespace reprlint::fix
