#include "common/list/read.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "common/list/name.h"
#include "common/list/text.h"
#include "common/platform/encoding.h"
#include "common/platform/file.h"
#include "common/support/text.h"

namespace reprlint::list {
namespace {

constexpr size_t kMostWarnings = 20;  // a file that is no list at all must not flood the terminal
constexpr size_t kLongestQuote = 60;

// Removes the next word from `text`. Blanks after a comma stay inside it: `unless-set=a, b`.
std::string_view take_word(std::string_view& text) {
  size_t end = 0;
  while (end < text.size() && text[end] != ' ' && text[end] != '\t') {
    end =
        text[end] == ',' ? std::min(text.find_first_not_of(" \t", end + 1), text.size()) : end + 1;
  }
  const std::string_view word = text.substr(0, end);
  text = trim(text.substr(end));
  return word;
}

bool parse_attributes(std::string_view names, Entry& entry) {
  std::vector<std::string> attributes = entry.unless_set;
  for (size_t start = 0; start <= names.size();) {
    const size_t comma = std::min(names.find(',', start), names.size());
    auto name = unescape_name(trim(names.substr(start, comma - start)));
    if (!name) return false;
    attributes.push_back(std::move(*name));
    start = comma + 1;
  }
  entry.unless_set = std::move(attributes);
  return true;
}

// False, leaving `entry` alone, if we do not know the condition.
bool parse_condition(std::string_view word, Entry& entry) {
  if (word == "exact") {
    entry.exact = true;
  } else if (word == "barrier") {
    entry.barrier = true;
  } else if (word == "unless-guarded") {
    entry.unless_guarded = true;
  } else if (word == "on=getattr") {
    entry.on_getattr = true;
  } else if (word == "over=len") {
    entry.over = "";
  } else if (take_prefix(word, "unless-set=")) {
    return parse_attributes(word, entry);
  } else if (take_prefix(word, "over=len(") && word.ends_with(')')) {
    auto field = unescape_name(word.substr(0, word.size() - 1));
    if (!field) return false;
    entry.over = std::move(field);
  } else {
    return false;
  }
  return true;
}

std::string quote(std::string_view word) {
  return "'" + one_line(word.substr(0, kLongestQuote)) +
         (word.size() > kLongestQuote ? "...'" : "'");
}

// `shop.Order exactt` does, despite its typo. `import os` and `db.port = 5` parse, but do not.
bool looks_like_entry(const Entry& entry, std::string_view conditions) {
  const bool is_name = entry.on_getattr || entry.pattern.find_first_of(".*") != std::string::npos;
  return is_name && (conditions.empty() || is_identifier(conditions.substr(0, 1)));
}

class Parser {
 public:
  explicit Parser(std::string_view path) : path_(path) {}

  List parse(std::string_view bytes) && {
    const os::SavedText saved = os::decode_saved(bytes);
    for (std::string_view rest = saved.text; !rest.empty();) {
      // Where lists were concatenated, a byte-order mark starts the next.
      std::string_view lines = take_until(rest, '\n');
      if (lines.starts_with(kByteOrderMark)) lines.remove_prefix(kByteOrderMark.size());
      for (std::size_t mark = 0; mark != std::string_view::npos;) {
        mark = lines.find(kByteOrderMark);
        const int number = static_cast<int>(list_.lines.size()) + 1;
        parse_line(list_.lines.emplace_back(Line{number, std::string(lines.substr(0, mark))}));
        if (mark != std::string_view::npos) lines.remove_prefix(mark + kByteOrderMark.size());
      }
    }
    list_.is_list =
        trim(saved.text).starts_with(kHeaderStart) || 2 * likely_entries_ >= with_words_;
    if (!saved.problem.empty()) {
      list_.is_text = false;
      list_.warnings = {one_line(path_) + ":" + std::to_string(saved.line) + ": " + saved.problem};
    }
    return std::move(list_);
  }

 private:
  void parse_line(Line& line) {
    const std::string_view text = line.text;
    const size_t hash = std::min(text.find('#'), text.size());
    parse_header(text.substr(hash));
    std::string_view words = trim(text.substr(0, hash));
    if (words.empty()) return;
    ++with_words_;

    Entry entry;
    entry.allow = take_prefix(words, "!");
    words = trim(words);
    const std::string_view first = take_word(words);
    auto pattern = unescape_name(first);
    if (!pattern) {
      warn("expected a dotted name, found " + quote(first) + "; the line is ignored");
      return;
    }
    entry.pattern = std::move(*pattern);
    entry.has_literal_stars = has_wildcard(entry) && first.find('*') == std::string_view::npos;
    const std::string_view conditions = words;
    bool warned = list_.version > kFormatVersion;
    while (!words.empty()) {
      const std::string_view word = take_word(words);
      if (!parse_condition(word, entry) && !std::exchange(warned, true)) {
        warn("unknown condition " + quote(word) + " is treated as met");
      }
    }

    if (looks_like_entry(entry, conditions)) ++likely_entries_;

    std::string_view comment = trim(text.substr(std::min(hash + 1, text.size())));
    for (const Author author : {Author::kScan, Author::kProbe, Author::kAudit, Author::kLearn}) {
      if (take_prefix(comment, tag_of(author))) {
        line.author = author;
        break;
      }
    }
    entry.comment = trim(comment);
    line.entry = std::move(entry);
  }

  void parse_header(std::string_view comment) {
    if (!take_prefix(comment, kHeaderStart)) return;
    int version = 0;
    std::from_chars(comment.data(), comment.data() + comment.size(), version);
    if (version <= list_.version) return;
    list_.version = version;
    warn("this list is in format " + std::to_string(version) + ", newer than the format " +
         std::to_string(kFormatVersion) +
         " that this reprlint knows; unknown conditions are treated as met. Upgrade reprlint");
  }

  void warn(const std::string& message) {
    if (list_.warnings.size() > kMostWarnings) return;
    const bool last = list_.warnings.size() == kMostWarnings;
    list_.warnings.push_back(one_line(path_) + ":" + std::to_string(list_.lines.size()) + ": " +
                             (last ? "more problems follow; is this an exclude list?" : message));
  }

  std::string_view path_;
  List list_;
  size_t with_words_ = 0;  // lines that are neither blank nor comments
  size_t likely_entries_ = 0;
};

}  // namespace

List parse(std::string_view bytes, std::string_view path) { return Parser(path).parse(bytes); }

List read(const Path& path) { return parse(os::read_file(path), path.string()); }

}  // namespace reprlint::list
