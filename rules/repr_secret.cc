// RL701, explained in docs/rules/repr-secret.md.
//
// Reports a repr whose text holds the whole value of a field that is named as a credential, unless
// the source says that the field is something other than text. flow/python/quotes.cc follows the
// value. It writes no list entry: the repr is safe to run.
#include "rules/repr_secret.h"

#include <algorithm>
#include <functional>

#include "analyzer/fields/credentials.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"
#include "rules/check.h"

namespace reprlint::rules {
namespace {

using catalog::Trait;

bool is_text(Trait trait) { return trait == Trait::kText || trait == Trait::kBytes; }

// A `SecretStr` has a repr of its own, and `password: bool` or `token: int` is no credential.
bool may_be_text(const fields::Type& type) {
  if (is_text(type.trait)) return type.classes.empty();
  return type.trait == Trait::kNone && !type.is_known();
}

bool is_declared_as_text(const model::RecordField& field) {
  if (field.annotation == nullptr) return !field.is_computed;
  const model::Module& module = *field.owner->module();
  const fields::Type type = fields::declared_type(module, field.owner, *field.annotation);
  // An alias that is not followed may well stand for a `SecretStr`.
  return (is_text(type.trait) && !type.is_known()) ||
         model::original_name({&module}, *field.annotation) == "Any";
}

// `secret: str = Field(description="Name of the Kubernetes secret")`
bool is_described_as_other(const model::RecordField& field) {
  return field.owner->program().catalog().assumes(catalog::Assumption::kDescribesNoCredential,
                                                  field.description);
}

// The class whose fields the repr shows, if it is generated. A named tuple's is native.
const model::Class* find_record(const model::Class& cls) {
  const model::Definition& repr = *cls.find("__repr__");
  if (repr.kind == model::Definition::Kind::kGeneratedRepr) return repr.owner;
  const auto& record = model::record_of(cls);
  const bool is_tuple = record && record->entry->sets_all_fields && !repr.owner->source();
  return is_tuple ? &cls : nullptr;
}

Verdict verdict_for(const std::vector<std::string>& paths, std::string suggestion,
                    flow::Trail trail) {
  return {"repr() prints " + list_fields(paths, "and") + ", so logs and tracebacks do too",
          std::move(suggestion), std::move(trail)};
}

constexpr std::string_view kLeaveItOut = "Leave it out, or show only whether it is set.";
constexpr std::string_view kWriteRepr = "Write a `__repr__` that leaves it out.";

std::optional<Verdict> check_fields(const model::Class& cls) {
  const std::vector<const model::RecordField*> shown = shown_credentials(cls);
  if (shown.empty()) return std::nullopt;
  std::vector<std::string> names;
  names.reserve(shown.size());
  for (const model::RecordField* field : shown) names.emplace_back(field->name);
  // The last, so that a subclass which adds a credential is at fault itself.
  const model::RecordField& last = *shown.back();
  const bool can_hide = !model::record_of(*last.owner)->entry->field_function.empty();
  return verdict_for(names, std::string(can_hide ? "Declare it with `repr=False`." : kWriteRepr),
                     {{last.owner->module()->source(), last.span, "__repr__"}});
}

// `class Login(namedtuple("Login", "user password"))`
std::optional<Verdict> check_tuple_base(const model::Class& cls) {
  if (cls.trait() != Trait::kTuple || cls.find("__repr__")->owner->source()) return std::nullopt;
  for (const model::Class* base : cls.mro()) {
    const syntax::ClassDef* header = base->header();
    if (header == nullptr || header->arguments.empty()) continue;
    const auto* call = header->arguments[0].value->as<syntax::Call>();
    if (call == nullptr || call->arguments.size() < 2) continue;
    const catalog::Call* maker = model::call_entry(model::resolve(base->site(), *call->callee));
    if (maker == nullptr || maker->role != catalog::Role::kNamedTuple) continue;
    std::vector<std::string> names;
    const auto lists = model::strings_in(base->site(), *call->arguments[1].value);
    for (std::string_view rest : lists.value_or(std::vector<std::string_view>())) {
      for (; !rest.empty(); take_while(rest, std::not_fn(is_word_byte))) {
        const std::string_view name = take_while(rest, is_word_byte);
        if (fields::names_credential(cls, name)) names.emplace_back(name);
      }
    }
    if (names.empty()) continue;
    return verdict_for(names, std::string(kWriteRepr),
                       {{base->module()->source(), call->arguments[1].value->span, "__repr__"}});
  }
  return std::nullopt;
}

std::optional<Verdict> find_secret(const Subject& subject) {
  if (auto generated = check_fields(*subject.cls)) return generated;
  if (auto generated = check_tuple_base(*subject.cls)) return generated;
  std::vector<std::string> paths;
  flow::Mark first;
  for (const flow::Quote& quote : subject.facts->repr.events.shown) {
    if (quote.frame == nullptr || (quote.type != nullptr && !may_be_text(*quote.type))) continue;
    paths.emplace_back(quote.path);
    if (first.frame == nullptr) first = {quote.frame, quote.at};
  }
  if (paths.empty()) return std::nullopt;
  return verdict_for(paths, std::string(kLeaveItOut), first.trail());
}

}  // namespace

std::vector<const model::RecordField*> shown_credentials(const model::Class& cls) {
  std::vector<const model::RecordField*> shown;
  const model::Class* record = find_record(cls);
  if (record == nullptr) return shown;
  for (const model::RecordField& field : model::record_fields(*record)) {
    if (field.is_shown && fields::names_credential(*field.owner, field.name) &&
        !field.runs_code(cls) && is_declared_as_text(field) && !is_described_as_other(field))
      shown.push_back(&field);
  }
  return shown;
}

std::optional<Verdict> repr_secret(const Subject& subject) {
  return subject.cls != nullptr ? find_secret(subject) : std::nullopt;
}

}  // namespace reprlint::rules
