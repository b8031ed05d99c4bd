#include "common/list/format.h"

#include "common/list/name.h"
#include "common/list/text.h"

namespace reprlint::list {
namespace {

std::string format_conditions(const Entry& entry) {
  std::string words;
  if (entry.barrier) words += " barrier";
  if (entry.on_getattr) words += " on=getattr";
  if (entry.exact) words += " exact";
  if (entry.unless_guarded) words += " unless-guarded";
  std::string_view separator = " unless-set=";
  for (const std::string& attribute : entry.unless_set) {
    words += separator;
    words += escape_name(attribute);
    separator = ",";
  }
  if (entry.over) {
    words += " over=len";
    if (!entry.over->empty()) words += "(" + escape_name(*entry.over) + ")";
  }
  return words;
}

}  // namespace

std::string_view tag_of(Author author) {
  switch (author) {
    case Author::kScan:
      return "[scan]";
    case Author::kProbe:
      return "[probe]";
    case Author::kAudit:
      return "[audit]";
    case Author::kLearn:
      return "[learn]";
    case Author::kUser:
      break;
  }
  return {};
}

std::string format_entry(const Entry& entry, Author author) {
  if (entry.pattern.empty()) return {};
  std::string line = entry.allow ? "!" : "";
  // A command lists the types that it met, by their names. Only a catalog's barrier is a pattern.
  line +=
      escape_name(entry.pattern, has_wildcard(entry) && (author == Author::kUser || entry.barrier));
  // Columns are not aligned: one long name would then change every line of a diff.
  if (const std::string words = format_conditions(entry); !words.empty()) line += " " + words;

  std::string comment(tag_of(author));
  comment += ' ';
  comment += trim(one_line(entry.comment));
  if (const std::string_view text = trim(comment); !text.empty()) {
    line += "  # ";
    line += text;
  }
  return line;
}

}  // namespace reprlint::list
