#include "analyzer/flow/evidence/growth.h"

#include <algorithm>
#include <cctype>

#include "analyzer/model/annotation.h"
#include "analyzer/model/record.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

constexpr std::size_t kMaxOtherPaths = 3;
constexpr Text kOnePerDimension[] = {"shape", "strides", "dims"};

// Whether the items describe the class, and so are as many as its author wrote.
bool is_schema(const Machine& m, Text path) {
  if (path.empty()) return false;
  if (is_one_of(path, m.notes.name_lists)) return true;
  if (is_one_of(path.substr(path.find_last_of("._") + 1), kOnePerDimension)) return true;
  // A constant that subclasses declare.
  const Text name = path.substr(0, path.find('.'));
  const auto is_lower = [](unsigned char c) { return std::islower(c) != 0; };
  return std::ranges::none_of(name, is_lower) &&
         !fields::field_of(*m.subject->cls, name).is_assigned;
}

}  // namespace

std::optional<Growth> find_growth(const Machine& m) {
  std::optional<Growth> growth;
  for (const Visit& visit : m.notes.visits) {
    if (visit.is_measured && is_schema(m, visit.path)) continue;
    if (!growth || (visit.is_measured && growth->measure == Growth::Measure::kNone)) {
      growth = Growth{visit.is_measured ? Growth::Measure::kLength : Growth::Measure::kNone,
                      std::string(visit.path), visit.mark.trail()};
    } else if (visit.is_measured && growth->other_paths.size() < kMaxOtherPaths) {
      growth->other_paths.emplace_back(visit.path);
    }
  }
  return growth;
}

std::optional<Growth> find_nesting(const model::Class& cls, const model::Class& owner) {
  int single_links = 0;
  for (const model::RecordField& field : model::record_fields(owner)) {
    if (!field.is_shown || field.statement->annotation == nullptr) continue;
    const model::Annotated type =
        model::read_annotation(*field.owner, *field.statement->annotation);
    const auto is_own = [&](const model::Symbol& symbol) {
      return symbol == model::Symbol(&owner) || symbol == model::Symbol(&cls);
    };
    single_links += std::ranges::any_of(type.types, is_own);
    if (single_links < 2 && std::ranges::none_of(type.contents, is_own)) continue;
    const Step step{field.owner->module()->source(), field.statement->span, "__repr__"};
    return Growth{Growth::Measure::kNesting, std::string(field.name), {step}};
  }
  return std::nullopt;
}

}  // namespace reprlint::flow
