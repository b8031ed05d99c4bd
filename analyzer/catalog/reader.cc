// Validates catalog TOML and fills the tables.
#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include <toml++/toml.h>

#include "analyzer/catalog/tables.h"
#include "common/support/error.h"

namespace reprlint::catalog {
namespace {

template <typename Enum>
using Spelling = std::pair<std::string_view, Enum>;

constexpr Spelling<Effect> kEffects[] = {
    {"none", Effect::kNone},         {"io", Effect::kIo},           {"blocks", Effect::kBlocks},
    {"consumes", Effect::kConsumes}, {"mutates", Effect::kMutates}, {"imports", Effect::kImports},
};

constexpr Spelling<Trait> kTraits[] = {
    {"text", Trait::kText},
    {"number", Trait::kNumber},
    {"tuple", Trait::kTuple},
    {"collection", Trait::kCollection},
    {"iterator", Trait::kIterator},
    {"lock", Trait::kLock},
    {"weakref", Trait::kWeakref},
    {"bytes", Trait::kBytes},
    {"reentrant-lock", Trait::kReentrantLock},
    {"shared-lock", Trait::kSharedLock},
};

constexpr Spelling<Role> kRoles[] = {
    {"first-argument", Role::kFirstArgument},
    {"second-argument", Role::kSecondArgument},
    {"update-wrapper", Role::kUpdateWrapper},
    {"partial", Role::kPartial},
    {"attribute-getter", Role::kAttributeGetter},
    {"cached-property", Role::kCachedProperty},
    {"context-manager", Role::kContextManager},
    {"recursion-guard", Role::kRecursionGuard},
    {"formats", Role::kFormats},
    {"serialises", Role::kSerialises},
    {"same-items", Role::kSameItems},
    {"first-items", Role::kFirstItems},
    {"import-module", Role::kImportModule},
    {"module-table", Role::kModuleTable},
    {"named-tuple", Role::kNamedTuple},
    {"with-metaclass", Role::kWithMetaclass},
    {"record-field", Role::kRecordField},
    {"lazy-field", Role::kLazyField},
    {"field-descriptor", Role::kFieldDescriptor},
    {"decorator", Role::kDecorator},
    {"copy", Role::kCopy},
    {"is-function", Role::kIsFunction},
    {"interface", Role::kInterface},
    {"property", Role::kProperty},
    {"computed-field", Role::kComputedField},
    {"base-holder", Role::kBaseHolder},
    {"class-by-name", Role::kClassByName},
    {"same-text", Role::kSameText},
};

constexpr Spelling<Assumption> kAssumptionNames[] = {
    {"shape-is-short", Assumption::kShapeIsShort},
    {"token-is-short", Assumption::kTokenIsShort},
    {"constant-is-declared", Assumption::kConstantIsDeclared},
    {"climb-is-short", Assumption::kClimbIsShort},
    {"link-leads-back", Assumption::kLinkLeadsBack},
    {"polled-is-ready", Assumption::kPolledIsReady},
    {"reference-is-weak", Assumption::kReferenceIsWeak},
    {"is-credential", Assumption::kIsCredential},
    {"is-credential-in-login", Assumption::kIsCredentialInLogin},
    {"belongs-to-login", Assumption::kBelongsToLogin},
    {"is-no-credential", Assumption::kIsNoCredential},
    {"describes-no-credential", Assumption::kDescribesNoCredential},
    {"is-resource", Assumption::kIsResource},
    {"is-test-or-vendored", Assumption::kIsTestOrVendored},
};

[[noreturn]] void fail(const std::string& file, const toml::source_region& where,
                       const std::string& message) {
  throw Error(file + ":" + std::to_string(where.begin.line) + ": " + message);
}

// One `[[section]]` table. Asking for a key marks it as known, so the rest can be refused.
class Entry {
 public:
  Entry(const std::string& file, const toml::table& table) : file_(&file), table_(&table) {}

  std::string text(std::string_view key, const std::string& otherwise = "") {
    const toml::node* node = get(key);
    if (node == nullptr) return otherwise;
    if (!node->is_string()) refuse(key, "must be a string");
    return node->as_string()->get();
  }

  std::string required_text(std::string_view key) {
    std::string value = text(key);
    if (value.empty()) refuse(key, "is required");
    return value;
  }

  bool flag(std::string_view key) {
    const toml::node* node = get(key);
    if (node != nullptr && !node->is_boolean()) refuse(key, "must be true or false");
    return node != nullptr && node->as_boolean()->get();
  }

  std::vector<std::string> texts(std::string_view key) {
    std::vector<std::string> values;
    const toml::node* node = get(key);
    if (node == nullptr) return values;
    if (!node->is_array()) refuse(key, "must be a list of strings");
    for (const toml::node& item : *node->as_array()) {
      if (!item.is_string()) refuse(key, "must be a list of strings");
      values.push_back(item.as_string()->get());
    }
    return values;
  }

  std::vector<std::string> required_texts(std::string_view key) {
    std::vector<std::string> values = texts(key);
    if (values.empty()) refuse(key, "is required");
    return values;
  }

  template <typename Enum, std::size_t Count>
  Enum choice(std::string_view key, const Spelling<Enum> (&spellings)[Count],
              Enum otherwise = Enum::kNone) {
    const std::string given = text(key);
    if (given.empty()) return otherwise;
    std::string valid;
    for (const auto& [spelling, value] : spellings) {
      if (spelling == given) return value;
      valid.append(valid.empty() ? "" : ", ").append(spelling);
    }
    refuse(key, "cannot be '" + given + "'; use one of " + valid);
  }

  template <typename Value>
  void add_by_pattern(PatternTable<Value>& table, const Value& value) {
    for (const std::string& pattern : required_texts("names")) {
      const std::string error = table.add(pattern, value);
      if (!error.empty()) refuse("names", "holds an invalid pattern: " + error);
    }
  }

  void refuse_unknown_keys() const {
    for (const auto& [key, node] : *table_) {
      if (std::ranges::find(known_, key.str()) != known_.end()) continue;
      std::string valid;
      for (const std::string_view known : known_) {
        valid.append(valid.empty() ? "" : ", ").append(known);
      }
      refuse(key.str(), "is not a key of this entry; use one of " + valid);
    }
  }

 private:
  const toml::node* get(std::string_view key) {
    known_.push_back(key);
    return table_->get(key);
  }

  [[noreturn]] void refuse(std::string_view key, const std::string& why) const {
    const toml::node* node = table_->get(key);
    fail(*file_, node != nullptr ? node->source() : table_->source(),
         "catalog key '" + std::string(key) + "' " + why);
  }

  const std::string* file_;
  const toml::table* table_;
  std::vector<std::string_view> known_;
};

std::string describe(Entry& entry, Effect effect) {
  return entry.text("does", effect == Effect::kIo         ? "does I/O"
                            : effect == Effect::kBlocks   ? "waits"
                            : effect == Effect::kConsumes ? "consumes"
                                                          : "changes");
}

void read_call(Entry& entry, Tables& tables) {
  Call call;
  call.effect = entry.choice("effect", kEffects);
  call.does = describe(entry, call.effect);
  call.role = entry.choice("role", kRoles);
  call.returns = entry.choice("returns", kTraits);
  const bool has_field = call.role == Role::kFieldDescriptor || call.role == Role::kBaseHolder;
  call.field = has_field ? entry.required_text("field") : "";
  if (call.role == Role::kClassByName) call.field = entry.text("field");
  call.gives = entry.text("gives");
  tables.given_types.insert(call.gives);
  call.unless = entry.texts("unless");
  call.may_label = entry.flag("may-label");
  call.is_minor = entry.flag("minor");
  entry.flag("guarded");  // has no meaning, but a configuration for release 0.1 may hold it
  entry.add_by_pattern(tables.calls, call);
}

void read_method(Entry& entry, Tables& tables) {
  Method method;
  method.effect = entry.choice("effect", kEffects);
  method.does = describe(entry, method.effect);
  method.role = entry.choice("role", kRoles);
  method.on = entry.choice("on", kTraits);
  method.adds = entry.flag("adds");
  method.undoes = entry.flag("undoes");
  method.is_minor = entry.flag("minor");
  method.is_bare = entry.flag("bare");
  method.returns = entry.choice("returns", kTraits);
  method.gives = entry.text("gives");
  method.keywords = entry.texts("keywords");
  method.result_has = entry.texts("result-has");
  for (const std::string& name : entry.required_texts("names"))
    tables.methods.emplace(name, method);
}

void read_barrier(Entry& entry, Tables& tables) {
  Call call;
  call.effect = entry.choice("effect", kEffects, Effect::kIo);
  call.does = describe(entry, call.effect);
  for (const std::string& name : entry.required_texts("functions")) {
    tables.barriers[name] = call;
    tables.added_barriers.push_back(name);
  }
}

void read_native_class(Entry& entry, Tables& tables) {
  NativeClass native;
  native.bases = entry.texts("bases");
  native.members = entry.texts("members");
  native.trait = entry.choice("is", kTraits);
  native.has_dict = entry.flag("has-dict");
  native.is_open = entry.flag("open");
  native.repr_reads = entry.texts("repr-reads");
  native.repr_calls_str = entry.flag("repr-calls-str");
  const std::vector<std::string> aliases = entry.texts("aliases");
  for (const std::string& name : entry.required_texts("names")) {
    native.name = name;
    tables.native_classes[name] = native;
  }
  for (const std::string& alias : aliases) tables.native_classes[alias] = native;
}

void read_record(Entry& entry, Tables& tables) {
  Record record;
  record.replaces_repr = entry.flag("replaces-repr");
  record.keeps_defaults = entry.flag("keeps-defaults");
  record.slots = entry.flag("slots");
  record.is_base = entry.flag("base");
  record.needs_marks = entry.flag("needs-marks");
  record.obeys_repr_flag = entry.flag("obeys-repr-flag");
  record.sets_all_fields = entry.flag("sets-all-fields");
  record.repr_hooks = entry.texts("repr-hooks");
  record.field_function = entry.text("field-function");
  entry.add_by_pattern(tables.records, record);
}

void read_home(Entry& entry, Tables& tables) {
  entry.add_by_pattern(tables.homes, entry.required_text("module"));
}

void read_field(Entry& entry, Tables& tables) {
  entry.add_by_pattern(tables.fields, entry.required_text("gives"));
}

void read_assumption(Entry& entry, Tables& tables) {
  entry.required_text("that");
  const Assumption assumption = entry.choice("that", kAssumptionNames, Assumption{});
  entry.add_by_pattern(tables.assumptions[static_cast<std::size_t>(assumption)], assumption);
}

constexpr Spelling<void (*)(Entry&, Tables&)> kSections[] = {
    {"call", read_call},       {"method", read_method},
    {"barrier", read_barrier}, {"native-class", read_native_class},
    {"record", read_record},   {"home", read_home},
    {"field", read_field},     {"assumption", read_assumption},
};

void read_section(const std::string& file, std::string_view name, const toml::node& entries,
                  Tables& tables) {
  const auto* section = std::ranges::find_if(kSections, [&](auto& s) { return s.first == name; });
  if (section == std::end(kSections)) {
    fail(file, entries.source(),
         "the catalog has no section '" + std::string(name) +
             "'; use one of call, method, barrier, native-class, record, home, field, assumption");
  }
  if (!entries.is_array_of_tables()) {
    fail(file, entries.source(),
         "catalog section '" + std::string(name) + "' must be a list of tables, in [[ ]]");
  }
  for (const toml::node& node : *entries.as_array()) {
    Entry entry(file, *node.as_table());
    section->second(entry, tables);
    entry.refuse_unknown_keys();
  }
}

}  // namespace

void read_entries(const Addition& source, bool is_built_in, Tables& tables) {
  toml::table document;
  try {
    document = toml::parse(source.text);
  } catch (const toml::parse_error& error) {
    fail(source.file, error.source(), std::string(error.description()));
  }
  const toml::node* root = source.table.empty() ? &document : document.at_path(source.table).node();
  if (root == nullptr) return;
  if (!root->is_table()) fail(source.file, root->source(), "the catalog must be a table");
  for (const auto& [name, entries] : *root->as_table()) {
    read_section(source.file, name.str(), entries, tables);
  }
  if (is_built_in) tables.added_barriers.clear();  // the runtime has those already
}

}  // namespace reprlint::catalog
