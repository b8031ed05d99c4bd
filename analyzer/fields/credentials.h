// Which fields hold a credential, going by the names in the catalog.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/model/symbol.h"

namespace reprlint::fields {

// `name` is that of an attribute of a `cls`, or of a key in what one holds.
bool names_credential(const model::Class& cls, std::string_view name);

// Those of the fields that the class's methods assign or that it declares as a record.
const std::vector<std::string>& credential_fields(const model::Class& cls);

}  // namespace reprlint::fields
