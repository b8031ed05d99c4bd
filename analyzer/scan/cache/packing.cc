#include "analyzer/scan/cache/packing.h"

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

#include "common/support/hash.h"

namespace reprlint::scan {
namespace {

template <typename Value, typename Plain>
concept Is = std::same_as<std::remove_const_t<Value>, Plain>;

// Each of these hands the members of one type to a Writer or a Reader. They are taken apart by
// position, so that a member which is added later cannot be forgotten.

void transfer(auto& io, Is<list::Entry> auto& entry) {
  auto& [pattern, allow, unless_set, over, exact, on_getattr, barrier, unless_guarded, comment,
         has_literal_stars] = entry;
  io(pattern, allow, unless_set, over, exact, on_getattr, barrier, unless_guarded, comment,
     has_literal_stars);
}

void transfer(auto& io, Is<rules::Place> auto& place) {
  auto& [file, short_path, line, column, end_column, source, cell] = place;
  io.file(file);
  io(short_path, line, column, end_column, source, cell);
}

void transfer(auto& io, Is<rules::Step> auto& step) {
  auto& [place, function] = step;
  io(place, function);
}

void transfer(auto& io, Is<rules::Finding> auto& finding) {
  auto& [rule, type, at_fault, place, message, suggestion, trail, entry, other_sizes,
         may_be_ignored, is_minor] = finding;
  io(rule, type, at_fault, place, message, suggestion, trail, entry, other_sizes, may_be_ignored,
     is_minor);
}

void transfer(auto& io, Is<Draft> auto& draft) {
  auto& [finding, entry, other_sizes] = draft;
  io(finding, entry, other_sizes);
}

void transfer(auto& io, Is<Examined> auto& subject) {
  auto& [id, bases, drafts] = subject;
  io(id, bases, drafts);
}

void transfer(auto& io, Is<PartnerDraft> auto& offered) {
  auto& [partner, draft] = offered;
  io(partner, draft);
}

void transfer(auto& io, Is<workspace::Warning> auto& warning) {
  auto& [file, line, reason, cell, is_skipped] = warning;
  io.file(file);
  io(line, reason, cell, is_skipped);
}

void transfer(auto& io, Is<Unresolved> auto& unresolved) {
  auto& [type, name, is_base, is_missing, may_hide_finding, may_hide_entry] = unresolved;
  io(type, name, is_base, is_missing, may_hide_finding, may_hide_entry);
}

void transfer(auto& io, Is<ExaminedFile> auto& file) {
  auto& [subjects, partners, warnings, unresolved, classes, warns_when_opened] = file;
  io(subjects, partners, warnings, unresolved, classes, warns_when_opened);
}

// Of a text or a list, or an index. No file that is scanned has more of anything.
using Count = std::uint32_t;

class Writer {
 public:
  explicit Writer(FileTable files) {
    for (Count index = 0; index < files.size(); ++index) {
      if (files[index] != nullptr) indices_.emplace(files[index]->path, index);
    }
  }

  void operator()(const auto&... values) { (write(values), ...); }
  void file(const std::string& path) { write(indices_.at(path)); }

  std::string bytes;

 private:
  template <typename Value>
  void write(const Value& value) {
    if constexpr (std::integral<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      write(static_cast<Count>(value.size()));
      bytes += value;
    } else {
      transfer(*this, value);
    }
  }

  void write(const rules::Rule* rule) { write(rule->code); }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <typename Value>
  void write(const std::vector<Value>& values) {
    write(static_cast<Count>(values.size()));
    for (const Value& value : values) write(value);
  }

  TextMap<std::string_view, Count> indices_;
};

class Reader {
 public:
  Reader(std::string_view& rest, FileTable files) : rest_(rest), files_(files) {}

  void operator()(auto&... values) { (read(values), ...); }

  void file(std::string& path) {
    const auto index = next<Count>();
    if (index >= files_.size() || files_[index] == nullptr) throw Damaged();
    path = files_[index]->path;
  }

  template <typename Value>
  Value next() {
    Value value{};
    read(value);
    return value;
  }

  // Each item takes at least a byte.
  Count next_count() {
    const auto count = next<Count>();
    if (count > rest_.size()) throw Damaged();
    return count;
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw Damaged();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <typename Value>
  void read(Value& value) {
    if constexpr (std::integral<Value>) {
      take(sizeof(value)).copy(reinterpret_cast<char*>(&value), sizeof(value));
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      value = take(next<Count>());
    } else {
      transfer(*this, value);
    }
  }

  void read(const rules::Rule*& rule) {
    rule = rules::find_rule(next<std::string_view>());
    if (rule == nullptr) throw Damaged();
  }

  template <typename Value>
  void read(std::optional<Value>& value) {
    if (next<bool>()) read(value.emplace());
  }

  template <typename Value>
  void read(std::vector<Value>& values) {
    values.resize(next_count());
    for (Value& value : values) read(value);
  }

  std::string_view& rest_;
  FileTable files_;
};

}  // namespace

std::string pack(const Inputs& inputs, std::span<const ExaminedFile* const> results,
                 FileTable files) {
  Writer write(files);
  write(inputs.digest, static_cast<Count>(inputs.imports.size()));
  // Most imports are made from the same place as the one before.
  for (workspace::Import last; const workspace::Import& import : inputs.imports) {
    const bool is_elsewhere = import.root != last.root || import.folder != last.folder;
    write(import.name, is_elsewhere);
    if (is_elsewhere) write(import.root, import.folder);
    last = import;
  }
  for (const ExaminedFile* result : results) write(*result);
  write(hash_text(write.bytes));
  return std::move(write.bytes);
}

Unpacker::Unpacker(std::string_view bytes) {
  if (bytes.size() < sizeof(std::uint64_t)) throw Damaged();
  rest_ = bytes.substr(0, bytes.size() - sizeof(std::uint64_t));
  bytes.remove_prefix(rest_.size());
  if (Reader(bytes, {}).next<std::uint64_t>() != hash_text(rest_)) throw Damaged();
}

Inputs Unpacker::inputs() {
  Reader read(rest_, {});
  Inputs inputs{.digest = read.next<std::uint64_t>()};
  inputs.imports.resize(read.next_count());
  for (workspace::Import last; workspace::Import& import : inputs.imports) {
    read(last.name);
    if (read.next<bool>()) read(last.root, last.folder);
    import = last;
  }
  return inputs;
}

ExaminedFile Unpacker::next_result(FileTable files) {
  return Reader(rest_, files).next<ExaminedFile>();
}

}  // namespace reprlint::scan
