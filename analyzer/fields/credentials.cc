#include "analyzer/fields/credentials.h"

#include <algorithm>
#include <iterator>

#include "analyzer/fields/surveys.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

// "apikey" for `_apiKey`, and for `_Client__apiKey`.
std::string plain_name(const model::Class& cls, std::string_view name) {
  if (name.find("__", 1) != std::string_view::npos) {
    for (const model::Class* base : cls.mro()) name = model::unmangle(name, *base);
  }
  std::string plain(name.substr(std::min(name.find_first_not_of('_'), name.size())));
  std::ranges::transform(plain, plain.begin(), ascii_lower);
  return plain;
}

const std::vector<std::string>& stored_fields(const model::Class& cls) {
  return cls.annex<Surveys>().stored.get([&] {
    std::vector<std::string> names;
    for (const model::RecordField& field : model::record_fields(cls))
      names.emplace_back(field.name);
    for (const model::Class* base : cls.mro()) {
      if (base->source() == nullptr) continue;
      const auto find = [&] { return assigned_fields(*base); };
      std::ranges::copy(base->annex<Surveys>().assigned.get(find), std::back_inserter(names));
    }
    return names;
  });
}

}  // namespace

bool names_credential(const model::Class& cls, std::string_view name) {
  using enum catalog::Assumption;
  const catalog::Catalog& catalog = cls.program().catalog();
  const std::string plain = plain_name(cls, name);
  const std::string owner = plain_name(cls, cls.short_name());
  const std::string qualified = owner + "." + plain;
  const auto is = [&](catalog::Assumption assumption) {
    return catalog.assumes(assumption, plain) || catalog.assumes(assumption, qualified);
  };
  if (is(kIsCredential)) return !is(kIsNoCredential);
  if (!catalog.assumes(kIsCredentialInLogin, plain) || is(kIsNoCredential)) return false;
  return catalog.assumes(kBelongsToLogin, owner) ||
         std::ranges::any_of(stored_fields(cls), [&](const std::string& other) {
           return other != name && catalog.assumes(kBelongsToLogin, plain_name(cls, other));
         });
}

const std::vector<std::string>& credential_fields(const model::Class& cls) {
  return cls.annex<Surveys>().credentials.get([&] {
    std::vector<std::string> names;
    for (const std::string& name : stored_fields(cls)) {
      if (names_credential(cls, name) && !is_one_of(name, names)) names.push_back(name);
    }
    return names;
  });
}

}  // namespace reprlint::fields
