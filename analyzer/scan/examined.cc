#include "analyzer/scan/examined.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <ranges>
#include <utility>

#include "analyzer/flow/examine.h"
#include "analyzer/model/bindings.h"
#include "analyzer/model/program.h"
#include "analyzer/model/supplied.h"
#include "analyzer/scan/comments.h"
#include "common/support/text.h"

namespace reprlint::scan {
namespace {

ClassId id_of(const model::Class& cls) {
  const Path& file = cls.module()->source()->file().real_path;
  return Digest().add(file.string()).add(cls.source()->offset).value();
}

rules::Place place_at(const outline::Module& module, syntax::Span span) {
  const outline::Position start = module.position(span.begin);
  const workspace::Slice text = module.peek(span);
  const int width = count_characters(text.substr(0, text.find('\n')));
  return {.file = module.file().path,
          .short_path = module.file().short_path,
          .line = start.line,
          .column = start.column,
          .end_column = start.column + width,
          .source = std::string(module.line(span.begin)),
          .cell = start.cell};
}

// `cls` is null for the module's own `__getattr__`, here and below.
rules::Place place_of(const model::Module& module, const model::Class* cls) {
  const outline::Module& source = *module.source();
  if (cls == nullptr) return place_at(source, source.scope().binding("__getattr__").back()->span);
  // From `class` to the end of the name.
  const syntax::Offset start = cls->source()->offset;
  const workspace::Slice text = source.peek({start, cls->source()->statement->span.end});
  const std::size_t end = std::min(text.find_first_of("([:"), text.size());
  return place_at(source, {start, start + static_cast<syntax::Offset>(end)});
}

const std::string& name_of(const model::Module& module, const model::Class* cls) {
  return cls != nullptr ? cls->name() : module.name();
}

// An effect in code that a class only inherits is mended in the nearest base on its trail, even if
// that base is harmless until a subclass gives it a field.
const model::Class* class_to_mend(const model::Class* cls, const rules::Verdict& verdict) {
  if (cls == nullptr || verdict.rule->kind != "effect" || cls->is_amended()) return cls;
  const auto is_on_trail = [&](const model::Class* base) {
    return base->source() != nullptr && std::ranges::any_of(verdict.trail, [&](const auto& step) {
             const syntax::Span body = base->source()->statement->span;
             return step.module == base->module()->source() && body.begin <= step.span.begin &&
                    step.span.end <= body.end;
           });
  };
  const auto nearest = std::ranges::find_if(cls->mro(), is_on_trail);
  return nearest != cls->mro().end() ? *nearest : cls;
}

}  // namespace

bool Examiner::has_ignore_comment(const outline::Module& module) const {
  constexpr syntax::Span kWhole{0, std::numeric_limits<syntax::Offset>::max()};
  return with_ignore_comments_.get(&module,
                                   [&] { return may_hold_directive(module.peek(kWhole).view()); });
}

Draft Examiner::draft_of(const model::Module& module, const model::Class* cls,
                         rules::Verdict verdict) const {
  rules::Finding finding{.rule = verdict.rule,
                         .type = name_of(module, cls),
                         .at_fault = name_of(module, class_to_mend(cls, verdict)),
                         .place = place_of(module, cls),
                         .message = std::move(verdict.message),
                         .suggestion = std::move(verdict.suggestion),
                         .may_be_ignored = has_ignore_comment(*module.source()),
                         .is_minor = verdict.is_minor};
  finding.trail.reserve(verdict.trail.size());
  for (const flow::Step& step : verdict.trail) {
    finding.trail.push_back({place_at(*step.module, step.span), std::string(step.function)});
    finding.may_be_ignored |= has_ignore_comment(*step.module);
  }
  return {std::move(finding), std::move(verdict.entry), std::move(verdict.other_sizes)};
}

void Examiner::add_subject(const model::Module& module, const model::Class* cls,
                           const flow::Facts& facts, ExaminedFile& file) const {
  Examined subject;
  for (rules::Verdict& verdict : rules::check({&facts, &module, cls}, options_.rules)) {
    for (const model::Class* partner : verdict.partners) {
      if (partner->source() == nullptr) continue;
      file.partners.push_back(
          {id_of(*partner),
           draft_of(*partner->module(), partner, rules::as_seen_from_partner(verdict, *cls))});
    }
    subject.drafts.push_back(draft_of(module, cls, std::move(verdict)));
  }
  if (!facts.limit_met.empty()) {
    const rules::Place place = place_of(module, cls);
    file.warnings.push_back({place.file, place.line,
                             "analysis of " + name_of(module, cls) + " reached its limit of " +
                                 std::string(facts.limit_met) + ", so a finding may be missing",
                             place.cell});
  }
  if (cls != nullptr) {
    subject.id = id_of(*cls);
    for (const model::Class* base : cls->mro().subspan(1) | std::views::reverse) {
      if (base->source() != nullptr) subject.bases.push_back(id_of(*base));
    }
  }
  if (cls != nullptr || !subject.drafts.empty()) file.subjects.push_back(std::move(subject));
}

ExaminedFile Examiner::examine(std::size_t index) const {
  if (options_.stop.is_requested()) throw Cancelled();
  const auto [source, plain_classes, has_warning] = program_.library().open(index);
  ExaminedFile file{.classes = plain_classes, .warns_when_opened = has_warning};
  if (source == nullptr) return file;
  const flow::Wanted wanted{
      .raises = std::ranges::count(options_.rules, "raises", &rules::Rule::kind) > 0};
  const model::Module& module = program_.module(*source);
  add_subject(module, nullptr, flow::examine(module), file);
  for (const outline::Class* statement : source->classes()) {
    if (!model::may_run(module, *statement->statement)) continue;
    if (options_.stop.is_requested()) throw Cancelled();
    const model::Class& cls = module.class_of(*statement);
    ++file.classes;
    const flow::Facts facts = flow::examine(cls, wanted);
    std::ranges::move(find_unresolved(cls, facts), std::back_inserter(file.unresolved));
    add_subject(module, &cls, facts, file);
  }
  for (const model::Definition& amendment : model::foreign_amendments(module)) {
    const model::Class amended(amendment);
    const flow::Facts facts = flow::examine(amended, wanted);
    for (rules::Verdict& verdict :
         rules::check({&facts, amended.module(), &amended}, options_.rules))
      file.partners.push_back(
          {id_of(amended), draft_of(*amended.module(), &amended, std::move(verdict))});
  }
  return file;
}

}  // namespace reprlint::scan
