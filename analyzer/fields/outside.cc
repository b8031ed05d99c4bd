#include "analyzer/fields/outside.h"

#include <algorithm>

#include "analyzer/fields/surveys.h"
#include "analyzer/model/program.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

// False only if the word at `at` surely is not written as an attribute of anything but `self`.
bool may_be_written_on_other(std::string_view text, std::size_t at, std::size_t size) {
  constexpr std::string_view kOwn = "self.";
  constexpr std::string_view kSpace = " \t\n\\";
  const std::string_view before = text.substr(0, at);
  std::string_view after = text.substr(at + size);
  if (before.ends_with(kOwn) && at > kOwn.size() && !is_word_byte(text[at - kOwn.size() - 1]))
    return false;
  const bool is_quoted = before.ends_with('"') || before.ends_with('\'');
  if (is_quoted) return after.starts_with(before.back());
  after.remove_prefix(std::min(after.find_first_not_of(kSpace), after.size()));
  const bool is_target = after.find_first_of("=[.,+") == 0 && !after.starts_with("==");
  return is_target && before.substr(0, before.find_last_not_of(kSpace) + 1).ends_with('.');
}

std::vector<OutsideWriter> find_writers(const model::Module& module, std::string_view name) {
  const outline::Module& source = *module.source();
  std::vector<syntax::Offset> mentions;
  const auto whole = source.peek({0, source.scope().statements().back().span.end});
  const std::string_view text = whole.view();
  for (std::size_t at = 0; (at = syntax::find_word(text, name, at)) < text.size(); ++at) {
    if (may_be_written_on_other(text, at, name.size()))
      mentions.push_back(static_cast<syntax::Offset>(at));
  }
  std::vector<OutsideWriter> writers;
  if (mentions.empty()) return writers;
  const auto add = [&](const outline::Scope& scope, const outline::Class* cls) {
    for (const outline::Statement& statement : scope.statements()) {
      if (statement.kind != outline::Statement::Kind::kFunction) continue;
      const auto next = std::ranges::lower_bound(mentions, statement.span.begin);
      if (next == mentions.end() || *next >= statement.span.end) continue;
      if (!may_write(source.peek(statement.span).view(), {name}, module.program().catalog()))
        continue;
      writers.push_back({cls != nullptr ? &module.class_of(*cls) : nullptr, &statement});
    }
  };
  add(source.scope(), nullptr);
  for (const outline::Class* cls : source.classes()) add(cls->body, cls);
  return writers;
}

}  // namespace

std::vector<OutsideWrite> outside_writes(const model::Class& cls, std::string_view name) {
  std::vector<OutsideWrite> writes;
  const auto find = [&] { return find_writers(*cls.module(), name); };
  for (const OutsideWriter& writer : cls.annex<Surveys>().outside_writers.get(name, find)) {
    std::optional<Method> function = Method::of(writer.cls ? *writer.cls : cls, *writer.function);
    if (!function) continue;
    if (writer.cls == nullptr) function->self = "";
    for (const Write& write : function->writes_to_attribute(name)) {
      if (write.holder != nullptr && !function->is_self(write.holder))
        writes.push_back({*function, write});
    }
  }
  return writes;
}

}  // namespace reprlint::fields
