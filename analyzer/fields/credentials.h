// Which fields hold a credential, going by the names in the catalog.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/catalog/catalog.h"
#include "analyzer/model/symbol.h"

namespace reprlint::fields {

// `name` is that of an attribute of a `cls`, or of a key in what one holds.
bool names_credential(const model::Class& cls, std::string_view name);

// The same for a class that has no source. `fields` gives the names that stand beside this one.
bool names_credential(const catalog::Catalog& catalog, std::string_view class_name,
                      std::string_view name,
                      const std::function<std::span<const std::string>()>& fields);

// Those of the fields that the class's methods assign or that it declares as a record.
const std::vector<std::string>& credential_fields(const model::Class& cls);

}  // namespace reprlint::fields
