#include "common/list/update.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "common/list/read.h"
#include "common/list/text.h"
#include "common/platform/file.h"

namespace reprlint::list {
namespace {

using Lines = std::set<std::string>;

std::vector<std::string> difference(const Lines& from, const Lines& without) {
  std::vector<std::string> rest;
  std::ranges::set_difference(from, without, std::back_inserter(rest));
  return rest;
}

std::string render(std::vector<std::string> users, const Lines& generated,
                   std::string_view ending) {
  while (!users.empty() && trim(users.back()).empty()) users.pop_back();
  if (!users.empty() && !generated.empty()) users.emplace_back();
  std::string text(kHeaderStart);
  text.append(std::to_string(kFormatVersion)).append(ending);
  for (const std::string& line : users) text.append(line).append(ending);
  for (const std::string& line : generated) text.append(line).append(ending);
  return text;
}

// The list's new text, or nothing if the old will do.
std::optional<std::string> merge(const std::string& bytes, const std::string& path,
                                 const Update& update, Outcome& outcome) {
  List old = parse(bytes, path);
  if (!old.is_text) throw std::runtime_error("cannot update " + old.warnings.front());
  if (old.version > kFormatVersion) {
    throw std::runtime_error("cannot update " + path + ": it is in format " +
                             std::to_string(old.version) + ", which needs a newer reprlint");
  }
  const std::string header = std::string(kHeaderStart) + std::to_string(kFormatVersion);
  if (!old.is_list) {
    throw std::runtime_error(path + " is not an exclude list, and was left alone. If it is one, " +
                             "make its first line `" + header + "`");
  }
  outcome = {.warnings = std::move(old.warnings)};

  std::vector<std::string> users;
  std::vector<std::string> own_before;
  Lines own;
  Lines generated;
  for (Line& line : old.lines) {
    const std::string_view text = trim(line.text);
    if (!line.entry || line.author == Author::kUser) {
      if (line.entry) ++outcome.entries;
      if (text != header) users.push_back(std::move(line.text));
    } else if (line.author != update.author) {
      generated.emplace(text);
    } else {
      own_before.emplace_back(text);
      if (update.in_scope && !update.in_scope(*line.entry)) own.emplace(text);
    }
  }
  for (const Entry& entry : update.entries) {
    if (!entry.pattern.empty()) own.insert(format_entry(entry, update.author));
  }
  generated.insert(own.begin(), own.end());

  const Lines before(own_before.begin(), own_before.end());
  outcome.added = difference(own, before);
  outcome.removed = difference(before, own);
  outcome.entries += generated.size();
  outcome.stale = bytes.empty() || !std::ranges::equal(own, own_before);
  if (!outcome.stale) return std::nullopt;
  return render(std::move(users), generated, bytes.ends_with("\r\n") ? "\r\n" : "\n");
}

}  // namespace

Outcome write(const std::string& path, const Update& update) {
  Outcome outcome;
  os::edit_file(
      path, [&](const std::string& bytes) { return merge(bytes, path, update, outcome); },
      update.keep_waiting);
  return outcome;
}

Outcome check(const std::string& path, const Update& update) {
  std::string bytes;
  try {
    bytes = os::read_file(path);
  } catch (const os::FileError& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
  }
  Outcome outcome;
  merge(bytes, path, update, outcome);
  return outcome;
}

}  // namespace reprlint::list
