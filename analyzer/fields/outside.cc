#include "analyzer/fields/outside.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "analyzer/fields/surveys.h"
#include "analyzer/model/program.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using outline::Mention;

// By its first word, since `setattr` takes any text as a name.
std::uint32_t writer_key(std::string_view name) {
  return outline::key_of(outline::Role::kAmends, word_at(name, 0));
}

// From `b` on, for the dot in `a.b` and for the first quote in `setattr(a, "b", 1)`.
std::string_view text_after(std::string_view text, std::size_t mark) {
  std::size_t at = mark + 1;
  while (text[mark] == '.' && at < text.size() &&
         bytes::is_in<' ', '\t', '\f', '\n', '\\', '#'>(text[at])) {
    at = text[at] == '#' ? find_any<'\n'>(text, at) : at + 1;
  }
  return text.substr(at);
}

bool follows_self(std::string_view text, std::size_t dot) {
  constexpr std::string_view kSelf = "self";
  return text[dot] == '.' && dot > kSelf.size() && text.substr(0, dot).ends_with(kSelf) &&
         !is_word_byte(text[dot - kSelf.size() - 1]) && text[dot - kSelf.size() - 1] != '.';
}

WriterIndex index_writers(const outline::Module& source) {
  WriterIndex index;
  std::array<Mention, 64> recent{};  // most names come again in their function, and sorting costs
  const auto add = [&](const outline::Scope& scope, const outline::Class* cls) {
    for (const outline::Statement& statement : scope.statements()) {
      if (statement.kind != outline::Statement::Kind::kFunction) continue;
      const auto function = static_cast<std::uint32_t>(index.functions.size());
      index.functions.push_back({cls, &statement});
      const auto slice = source.peek(statement.span);
      const std::string_view text = slice.view();
      for (std::size_t at = 0; (at = find_any<'.', '"', '\''>(text, at)) < text.size(); ++at) {
        if (cls != nullptr && follows_self(text, at)) continue;
        const std::uint32_t key = writer_key(text_after(text, at));
        Mention& last = recent[key / 4 % recent.size()];
        if (last.key == key && last.statement == function) continue;
        index.mentions.push_back(last = {key, function});
      }
    }
  };
  add(source.scope(), nullptr);
  for (const outline::Class* cls : source.classes()) add(cls->body, cls);
  std::ranges::sort(index.mentions, {}, [](const Mention& each) { return each.order(); });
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
    const std::optional<Method> function = Method::in_module(module, cls, *statement);
    if (!function) continue;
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
