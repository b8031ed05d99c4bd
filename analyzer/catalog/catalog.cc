#include "analyzer/catalog/catalog.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "analyzer/catalog/tables.h"
#include "common/support/error.h"

namespace reprlint::catalog {
namespace {

const std::initializer_list<std::pair<const char*, const char*>> kBuiltIn = {
#include "catalog.inc"
};

template <typename Map>
const typename Map::mapped_type* find_in(const Map& map, std::string_view name) {
  const auto found = map.find(name);
  return found == map.end() ? nullptr : &found->second;
}

std::shared_ptr<const Tables> read_tables(std::span<const Addition> additions) {
  auto tables = std::make_shared<Tables>();
  for (const auto& [file, text] : kBuiltIn) read_entries({file, text, ""}, true, *tables);
  for (const Addition& addition : additions) read_entries(addition, false, *tables);
  if (!tables->calls.compile() || !tables->records.compile() || !tables->homes.compile() ||
      !tables->fields.compile() ||
      !std::ranges::all_of(tables->assumptions, &PatternTable<Assumption>::compile)) {
    throw Error("the catalog's patterns are too large to compile together");
  }
  return tables;
}

// Reading them takes longer than scanning a file, which `fix` and the server do again and again.
std::shared_ptr<const Tables> built_in_tables() {
  static const std::shared_ptr<const Tables> tables = read_tables({});
  return tables;
}

}  // namespace

Catalog::Catalog(std::span<const Addition> additions)
    : tables_(additions.empty() ? built_in_tables() : read_tables(additions)) {}

const Call* Catalog::call(std::string_view name) const {
  const Call* barrier = find_in(tables_->barriers, name);
  return barrier != nullptr ? barrier : tables_->calls.find(name);
}

const NativeClass* Catalog::native_class(std::string_view name) const {
  return find_in(tables_->native_classes, name);
}

const Record* Catalog::record(std::string_view name) const { return tables_->records.find(name); }

const std::string* Catalog::home(std::string_view name) const { return tables_->homes.find(name); }

const std::string* Catalog::field_type(std::string_view name) const {
  return tables_->fields.find(name);
}

bool Catalog::describes(std::string_view type) const {
  return tables_->given_types.contains(type) || record(type) != nullptr;
}

bool Catalog::assumes(Assumption assumption, std::string_view name) const {
  return tables_->assumptions[static_cast<std::size_t>(assumption)].find(name) != nullptr;
}

const Method* Catalog::method(std::string_view name, Trait receiver) const {
  const Method* last = nullptr;
  for (auto [at, end] = tables_->methods.equal_range(name); at != end; ++at) {
    if (at->second.on == Trait::kNone || at->second.on == receiver) last = &at->second;
  }
  return last;
}

const std::vector<std::string>& Catalog::added_barriers() const { return tables_->added_barriers; }

}  // namespace reprlint::catalog
