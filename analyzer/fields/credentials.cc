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
std::string plain_name(std::string_view name) {
  if (const std::size_t at = name.find("__", 1);
      name.starts_with('_') && !name.ends_with("__") && at != std::string_view::npos) {
    name.remove_prefix(at);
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

bool names_credential(const catalog::Catalog& catalog, std::string_view class_name,
                      std::string_view name,
                      const std::function<std::span<const std::string>()>& fields) {
  using enum catalog::Assumption;
  const std::string plain = plain_name(name);
  const std::string owner = plain_name(class_name);
  const std::string qualified = owner + "." + plain;
  const auto is = [&](catalog::Assumption assumption) {
    return catalog.assumes(assumption, plain) || catalog.assumes(assumption, qualified);
  };
  if (is(kIsCredential)) return !is(kIsNoCredential);
  if (!catalog.assumes(kIsCredentialInLogin, plain) || is(kIsNoCredential)) return false;
  return catalog.assumes(kBelongsToLogin, owner) ||
         std::ranges::any_of(fields(), [&](const std::string& other) {
           return other != name && catalog.assumes(kBelongsToLogin, plain_name(other));
         });
}

bool names_credential(const model::Class& cls, std::string_view name) {
  return names_credential(cls.program().catalog(), cls.short_name(), name,
                          [&] { return std::span(stored_fields(cls)); });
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
