#include "analyzer/fix/cures.h"

#include <algorithm>
#include <ranges>

#include "analyzer/fields/survey.h"
#include "analyzer/model/module.h"
#include "analyzer/model/names.h"
#include "analyzer/syntax/visit.h"
#include "common/support/text.h"
#include "rules/getattr_wrong_error.h"
#include "rules/repr_secret.h"
#include "rules/repr_unbounded.h"

namespace reprlint::fix {
namespace {

using model::Definition;

const Definition* if_function(const Definition* member) {
  return member != nullptr && member->kind == Definition::Kind::kFunction ? member : nullptr;
}

// A `def`, or `__getattr__ = dict.__getitem__` in the class's body, which can be made into one.
const Definition* if_hook(const Definition* member) {
  const bool names_function = member != nullptr && member->value != nullptr &&
                              member->site.body != nullptr &&
                              !model::last_name(*member->value).empty();
  return names_function ? member : if_function(member);
}

bool lies_in(const flow::Step& step, const Definition* function) {
  return function != nullptr && function->site.module->source() == step.module &&
         function->statement->span.begin <= step.span.begin &&
         step.span.end <= function->statement->span.end;
}

// The last hook on the way into the recursion: a subclass's may only hand the name on.
const Definition* hook_at_fault(const flow::Trail& trail, const Subject& edited,
                                const Subject& original) {
  if (original.cls == nullptr) {
    return if_function(model::as<Definition>(original.module->global("__getattr__")));
  }
  const auto bases = edited.cls->mro();
  if (bases.size() != original.cls->mro().size()) return nullptr;
  for (const flow::Step& step : trail | std::views::reverse) {
    for (std::size_t i = 0; i < bases.size(); ++i) {
      if (lies_in(step, if_function(bases[i]->own("__getattr__")))) {
        return if_function(original.cls->mro()[i]->own("__getattr__"));
      }
    }
  }
  return if_hook(original.cls->find("__getattr__"));
}

// Whether some expression in the function matches. Only those near `word` are tried.
bool holds(const Definition& function, std::string_view word, const auto& matches) {
  const auto* def =
      function.site.module->source()->parse(*function.statement).as<syntax::FunctionDef>();
  if (def == nullptr) return false;
  bool is_found = false;
  syntax::for_each_expression(def->function.body, syntax::mentioning(word),
                              [&](const syntax::Expr& expr) { is_found |= matches(expr); });
  return is_found;
}

// Whether the hook compares something with this name, and so may be what provides it.
bool tests_for(const Definition& hook, std::string_view name) {
  return holds(hook, name, [&](const syntax::Expr& expr) {
    bool is_named = false;
    if (expr.as<syntax::Compare>() == nullptr) return false;
    syntax::for_each_expression(expr, [&](const syntax::Expr& part) {
      is_named |= part.as<syntax::Literal>() != nullptr && part.as<syntax::Literal>()->text == name;
    });
    return is_named;
  });
}

// A healthy object never asks its hook for a field that it stores, so refusing that one changes
// nothing. Other names in the cycle may be ones that the hook works out from it.
std::optional<std::string> name_to_refuse(const std::vector<std::string>& cycle,
                                          const Definition& hook, const model::Class* cls) {
  const auto is_stored = [&](const std::string& name) {
    return cls != nullptr && fields::field_of(*cls, name).is_set_by_constructor;
  };
  const auto is_declared = [&](const std::string& name) {
    return cls != nullptr && cls->find(name) != nullptr && !tests_for(hook, name);
  };
  auto found = std::ranges::find_if(cycle, is_stored);
  if (found == cycle.end()) found = std::ranges::find_if(cycle, is_declared);
  if (found != cycle.end()) return *found;
  // A name that the hook needs in order to find that very name can never have come from it.
  return cycle.size() == 1 && !tests_for(hook, cycle[0]) ? std::optional(cycle[0]) : std::nullopt;
}

Target target_of(const Definition& function) {
  return {function.site.module, function.owner, function.statement};
}

// Whether the hook's own code reads the attribute.
bool reads(const Definition& hook, std::string_view name) {
  const std::string_view spelling = model::unmangle(name, *hook.owner);
  return holds(hook, spelling, [&](const syntax::Expr& expr) {
    return expr.as<syntax::Attribute>() != nullptr && model::last_name(expr) == spelling;
  });
}

// A name that only some subclass has must be refused there: its siblings may get it from the hook.
Target where_to_refuse(const std::string& name, const Definition& hook, const model::Class* cls) {
  if (cls == nullptr || reads(hook, name)) return target_of(hook);
  const auto has_it = [&](const model::Class* base) {
    return base->derives_from(*hook.owner) &&
           (fields::field_of(*base, name).is_set_by_constructor || base->find(name) != nullptr);
  };
  const auto bases = cls->mro() | std::views::reverse;
  const auto first = std::ranges::find_if(bases, has_it);
  const model::Class* holder = first != bases.end() ? *first : cls;
  const Definition* own = holder->own("__getattr__");
  if (if_hook(own) != nullptr) return target_of(*own);
  return {holder->module(), holder, own == nullptr ? holder->source()->statement : nullptr};
}

std::optional<Patch> cure_hook(const flow::Recursion& recursion, const flow::Names& needed,
                               const Subject& edited, const Subject& original) {
  if (recursion.is_retry) return std::nullopt;  // the name is one that it is meant to provide
  const Definition* hook = hook_at_fault(recursion.trail, edited, original);
  if (hook == nullptr) return std::nullopt;
  const std::optional<std::string> name =
      name_to_refuse(recursion.asked_of_hook, *hook, original.cls);
  if (!name) return std::nullopt;
  Patch patch{.target = where_to_refuse(*name, *hook, original.cls), .refused = {*name}};
  if (patch.target.statement == nullptr) return std::nullopt;
  if (original.cls == nullptr) return patch;

  // Refusing that name cures a blank instance, but a half-built one gets further into the hook.
  for (const std::string& other : needed) {
    if (other != *name &&
        where_to_refuse(other, *hook, original.cls).statement == patch.target.statement)
      patch.refused.push_back(other);
  }
  return patch;
}

// Whether a record declares it, or `__init__` assigns it outside any branch and before any return.
bool is_always_set(const model::Class& cls, std::string_view name) {
  const Definition* init = if_function(cls.find("__init__"));
  const auto* def =
      init != nullptr
          ? init->site.module->source()->parse(*init->statement).as<syntax::FunctionDef>()
          : nullptr;
  if (def == nullptr || def->function.parameters.empty()) {
    return std::ranges::count(model::record_fields(cls), name, &model::RecordField::name) > 0;
  }
  const auto is_field = [&](const syntax::Expr* target) {
    const auto* attribute = target->as<syntax::Attribute>();
    return attribute != nullptr && model::mangle(attribute->name, init->owner) == name &&
           model::last_name(*attribute->object) == def->function.parameters[0].name;
  };
  bool may_return = false;
  for (syntax::Block rest = def->function.body; !rest.empty() && !may_return;
       rest = rest.subspan(1)) {
    const auto* assign = rest.front()->as<syntax::Assign>();
    if (assign != nullptr && assign->value != nullptr &&
        std::ranges::any_of(assign->targets, is_field)) {
      return true;
    }
    syntax::for_each_statement(
        rest.first(1), syntax::mentioning("return"),
        [&](const syntax::Stmt& each) { may_return |= each.kind == syntax::StmtKind::kReturn; });
  }
  return false;
}

// In the last of the class's reprs on the way to the visit: a subclass's may only wrap its base's.
std::optional<Patch> cut_for(const rules::Growth& growth, const model::Class& cls) {
  if (!growth.is_measured || growth.is_nested) return std::nullopt;
  const flow::Trail trail = growth.mark.trail();
  for (const flow::Step& step : trail | std::views::reverse) {
    for (const model::Class* base : cls.mro()) {
      const Definition* repr = if_function(base->own("__repr__"));
      if (!lies_in(step, repr)) continue;
      // Every class that shares the repr must have what is measured.
      Cut cut{step.span.begin, growth.path};
      if (growth.path.empty()) {
        if (base->find("__len__") == nullptr) return std::nullopt;
      } else {
        const fields::Field& field = fields::field_of(*base, growth.path);
        if (!field.is_set_by_constructor) return std::nullopt;
        cut.may_be_unset = !is_always_set(*base, growth.path);
        cut.may_lack_length = field.trait != catalog::Trait::kCollection || field.starts_empty ||
                              field.holds_argument;
      }
      return Patch{.target = target_of(*repr), .cuts = {std::move(cut)}};
    }
  }
  return std::nullopt;
}

// The last `__getattr__` on the way to the exception that may be edited, and where it is in that.
std::optional<Patch> conversion_for(const flow::Exit& error, const Subject& subject,
                                    const std::function<bool(const model::Module&)>& may_edit) {
  std::vector<const Definition*> hooks;
  if (subject.cls == nullptr) {
    hooks.push_back(if_function(model::as<Definition>(subject.module->global("__getattr__"))));
  } else {
    for (const model::Class* base : subject.cls->mro())
      hooks.push_back(if_hook(base->own("__getattr__")));
  }
  std::erase(hooks, nullptr);
  const auto* raised = flow::as<const model::Class>(error.value);
  const std::string exception(raised->short_name());
  const auto patch_for = [&](const Definition& hook, syntax::Offset at) -> std::optional<Patch> {
    // `self[key]` would no longer raise KeyError.
    const Definition* item = hook.owner != nullptr ? hook.owner->find("__getitem__") : nullptr;
    const auto is_hook = [](const syntax::Expr& expr) {
      return model::last_name(expr) == "__getattr__";
    };
    const bool serves_items =
        item != nullptr &&
        (item->value != nullptr ? is_hook(*item->value)
                                : if_function(item) && holds(*item, "__getattr__", is_hook));
    const bool is_in_scope = hook.site.module->global(exception) == model::Symbol(raised);
    if (serves_items || !is_in_scope || !may_edit(*hook.site.module)) return std::nullopt;
    return Patch{.target = target_of(hook), .wrong_errors = {{at, exception}}};
  };
  const flow::Trail trail = error.mark.trail();
  for (const flow::Step& step : trail | std::views::reverse) {
    for (const Definition* hook : hooks) {
      if (auto patch = lies_in(step, hook) ? patch_for(*hook, step.span.begin) : std::nullopt)
        return patch;
    }
  }
  const auto assigned =
      std::ranges::find_if(hooks, [](const Definition* hook) { return hook->value != nullptr; });
  return assigned != hooks.end() ? patch_for(**assigned, 0) : std::nullopt;
}

}  // namespace

std::vector<Patch> find_conversions(const Subject& subject,
                                    const std::function<bool(const model::Module&)>& may_edit) {
  const flow::Facts facts =
      subject.cls != nullptr ? flow::examine(*subject.cls, {}) : flow::examine(*subject.module);
  std::vector<Patch> patches;
  for (const flow::Exit& error : rules::find_mistaken_errors(facts)) {
    std::optional<Patch> patch = conversion_for(error, subject, may_edit);
    if (!patch) return {};
    patches.push_back(std::move(*patch));
  }
  return patches;
}

std::vector<Patch> find_hidings(const model::Class& cls) {
  std::vector<Patch> patches;
  for (const model::RecordField* field : rules::shown_credentials(cls)) {
    for (const outline::Statement* statement : field->owner->source()->body.binding(field->name)) {
      if (statement->span.begin != field->span.begin) continue;
      patches.push_back(
          {.target = {field->owner->module(), field->owner, statement}, .hides_field = true});
    }
  }
  return patches;
}

std::optional<Patch> find_cuts(const flow::Facts& facts, const model::Class& cls) {
  std::optional<Patch> all;
  for (const rules::Growth& growth : rules::find_growth({&facts, cls.module(), &cls})) {
    const std::optional<Patch> one = cut_for(growth, cls);
    if (!one || (all && all->target.statement != one->target.statement)) return std::nullopt;
    if (!all) all = Patch{.target = one->target};
    const Cut& cut = one->cuts.front();
    if (std::ranges::count(all->cuts, cut.field, &Cut::field) == 0) all->cuts.push_back(cut);
  }
  return all;
}

std::optional<Patch> find_cure(const flow::Facts& facts, const Subject& edited,
                               const Subject& original) {
  for (const auto* recursion : {&facts.lookup.recursion, &facts.repr.recursion}) {
    if (!*recursion) continue;
    if (auto patch = cure_hook(**recursion, facts.needed_by_hook, edited, original)) return patch;
  }
  const Definition* repr = original.cls ? if_function(original.cls->find("__repr__")) : nullptr;
  if (repr == nullptr) return std::nullopt;

  if (const auto& recursion = facts.repr.recursion; recursion && recursion->asked_of_hook.empty()) {
    Patch patch{.target = target_of(*repr), .required = recursion->unset_fields};
    std::erase_if(patch.required, [&](const std::string& name) {
      return !fields::field_of(*original.cls, name).has_first_value;
    });
    if (!patch.required.empty()) return patch;
  }
  if (facts.repr.cycle && facts.repr.cycle->kind != flow::Cycle::Kind::kFreshInstances) {
    return Patch{.target = target_of(*repr), .guards_reentry = true};
  }
  return std::nullopt;
}

}  // namespace reprlint::fix
