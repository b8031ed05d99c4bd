#include "analyzer/fix/edits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "analyzer/fix/writer.h"
#include "common/platform/encoding.h"
#include "common/support/text.h"
#include "rules/check.h"

namespace reprlint::fix {
namespace {

// That of the line before this offset, or else of the file's first line.
std::string_view line_ending(std::string_view bytes, std::size_t offset) {
  std::size_t at = offset == 0 ? std::string_view::npos : bytes.find_last_of("\r\n", offset - 1);
  if (at == std::string_view::npos) at = bytes.find_first_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  if (at > 0 && bytes.substr(at - 1).starts_with("\r\n")) --at;
  return bytes.substr(at, bytes.substr(at).starts_with("\r\n") ? 2 : 1);
}

}  // namespace

bool can_write(const Patch& patch) { return Writer(*patch.target.module).add(patch); }

bool has_text(const model::Module& module, const workspace::SourceText& source) {
  return module.source()->peek(kWhole).view() == source.text();
}

std::optional<Edits> edits_for(std::span<const Patch> patches, const std::string& bytes,
                               const workspace::SourceText& source) {
  const model::Module& module = *patches.front().target.module;
  Writer writer(module);
  for (const Patch& patch : patches) writer.add(patch);

  Edits edits;
  for (const Edit& edit : std::move(writer).take_edits()) {
    const std::optional<std::size_t> begin = source.file_offset(edit.begin);
    const std::optional<std::size_t> end = source.file_offset(edit.end);
    if (!begin || !end) return std::nullopt;
    std::optional<std::string> text = "";
    for (const char c : edit.text)
      text->append(c == '\n' ? line_ending(bytes, *begin) : std::string_view(&c, 1));
    const workspace::Position start = source.position(edit.begin);
    edits.of_text.push_back({{.file = module.source()->file().path,
                              .short_path = module.source()->file().short_path,
                              .line = start.line,
                              .column = start.column,
                              .end_column = source.position(edit.end).column,
                              .source = std::string(source.line_at(edit.begin))},
                             *text});
    if (const std::string& encoding = source.origin().encoding; !encoding.empty()) {
      text = os::convert(*text, "UTF-8", encoding);
    }
    if (!text) return std::nullopt;
    edits.of_bytes.push_back({*begin, *end, std::move(*text)});
  }
  return edits;
}

std::string title_of(std::span<const Patch> patches) {
  std::vector<std::string> refused;
  std::vector<std::string> parts;
  const auto say = [&](std::string part) {
    if (!is_one_of(part, parts)) parts.push_back(std::move(part));
  };
  for (const Patch& patch : patches) {
    for (const std::string& name : patch.refused)
      refused.push_back(rules::unmangled(name, patch.target.owner));
    if (!patch.wrong_errors.empty()) say("raise AttributeError for a missing name");
    if (patch.hides_field) say("declare the field with `repr=False`");
    if (!patch.required.empty()) say("give the default repr until the object is built");
    if (patch.guards_reentry) say("guard `__repr__` with `reprlib.recursive_repr`");
    if (!patch.cuts.empty()) {
      say(fmt::format("show a count in place of more than {} items", kMostItemsShown));
    }
  }
  if (!refused.empty())
    say(fmt::format("refuse `{}` in `__getattr__`", fmt::join(refused, "`, `")));
  std::string title = fmt::to_string(fmt::join(parts, ", and "));
  title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
  return title;
}

std::string edited(std::string_view bytes, std::span<const Edit> edits) {
  std::string result;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    result.append(bytes.substr(copied, edit.begin - copied)).append(edit.text);
    copied = edit.end;
  }
  return result.append(bytes.substr(copied));
}

}  // namespace reprlint::fix
