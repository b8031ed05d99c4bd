#include "analyzer/fields/outside.h"

#include <algorithm>
#include <cstdint>

#include "analyzer/fields/surveys.h"
#include "analyzer/model/program.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using outline::Mention;

std::uint32_t writer_key(std::string_view name) {
  return outline::key_of(outline::Role::kAmends, name);
}

// `b` for the dot in `a.b`, and for the first quote in `setattr(a, "b", 1)`.
std::string_view name_after(std::string_view text, std::size_t mark) {
  const std::size_t start = mark + 1;
  if (text[mark] != '.') return text.substr(start, text.find(text[mark], start) - start);
  std::size_t at = start;
  while (at < text.size() && bytes::is_in<' ', '\t', '\f', '\n', '\\', '#'>(text[at])) {
    at = text[at] == '#' ? find_any<'\n'>(text, at) : at + 1;
  }
  return word_at(text, at);
}

bool follows_self(std::string_view text, std::size_t dot) {
  constexpr std::string_view kSelf = "self";
  return text[dot] == '.' && dot > kSelf.size() && text.substr(0, dot).ends_with(kSelf) &&
         !is_word_byte(text[dot - kSelf.size() - 1]) && text[dot - kSelf.size() - 1] != '.';
}

WriterIndex index_writers(const outline::Module& source) {
  WriterIndex index;
  const auto add = [&](const outline::Scope& scope, const outline::Class* cls) {
    for (const outline::Statement& statement : scope.statements()) {
      if (statement.kind != outline::Statement::Kind::kFunction) continue;
      const auto function = static_cast<std::uint32_t>(index.functions.size());
      index.functions.push_back({cls, &statement});
      const auto slice = source.peek(statement.span);
      const std::string_view text = slice.view();
      for (std::size_t at = 0; (at = find_any<'.', '"', '\''>(text, at)) < text.size(); ++at) {
        if (cls != nullptr && follows_self(text, at)) continue;
        const std::string_view name = name_after(text, at);
        if (!name.empty()) index.mentions.push_back({writer_key(name), function});
      }
    }
  };
  add(source.scope(), nullptr);
  for (const outline::Class* cls : source.classes()) add(cls->body, cls);
  std::ranges::sort(index.mentions, {}, &Mention::order);
  const auto repeats = std::ranges::unique(index.mentions, {}, &Mention::order);
  index.mentions.erase(repeats.begin(), repeats.end());
  return index;
}

std::vector<OutsideWrite> find_outside_writes(const model::Module& module, std::string_view name) {
  const outline::Module& source = *module.source();
  const WriterIndex& index =
      module.annex<ModuleSurveys>().writers.get([&] { return index_writers(source); });
  std::vector<OutsideWrite> writes;
  for (const Mention& mention :
       std::ranges::equal_range(index.mentions, writer_key(name), {}, &Mention::key)) {
    const auto [cls, statement] = index.functions[mention.statement];
    if (!may_write(source.peek(statement->span).view(), {name}, module.program().catalog()))
      continue;
    std::optional<Method> function =
        Method::of(module.class_of(cls != nullptr ? *cls : *source.classes().front()), *statement);
    if (!function) continue;
    function->is_in_class = cls != nullptr;
    if (cls == nullptr) function->self = "";
    for (const Write& write : function->writes_to_attribute(name)) {
      if (write.holder != nullptr && !function->is_self(write.holder))
        writes.push_back({*function, write});
    }
  }
  return writes;
}

}  // namespace

const std::vector<OutsideWrite>& outside_writes(const model::Module& module,
                                                std::string_view name) {
  const auto find = [&] { return find_outside_writes(module, name); };
  return module.annex<ModuleSurveys>().writes.get(name, find);
}

}  // namespace reprlint::fields
