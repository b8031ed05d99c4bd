#include "analyzer/model/method_survey.h"

#include <algorithm>

#include "analyzer/model/annotation.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/model/uses.h"
#include "common/support/bytes.h"

namespace reprlint::model {
namespace {

using catalog::Trait;
using Form = Write::Form;
using outline::Statement;

constexpr std::size_t kMaxLinks = 8;

// Notes what an instance of `type`, or the result of calling it, is.
void note_type(const Symbol& type, Field& field) {
  const catalog::Call* entry = call_entry(type);
  const auto* cls = as<Class>(type);
  if (entry != nullptr) {
    field.note(entry->returns);
    if (entry->returns != Trait::kNone) return;
  }
  if (cls != nullptr && cls->source() != nullptr) {
    field.note(*cls);
  } else if (cls != nullptr) {
    field.note(cls->trait());
  }
}

class MethodSurvey {
 public:
  MethodSurvey(const Method& method, std::string_view name, Field& field)
      : method_(&method), cls_(method.cls), name_(name), field_(&field) {}

  void run() {
    for (const Write& write : method_->writes) {
      if (write.is_local || write.name != name_ || write.form == Form::kArgument) continue;
      field_->is_set_on_class |= method_->makes_instances && is_name(write.holder, method_->self);
      if (!method_->is_instance(write.holder)) continue;
      const bool constructs = method_->is_constructor();
      made_by_ = constructs ? nullptr : method_->statement;
      if (!constructs) note_change(write);
      if (write.form == Form::kAssign) {
        field_->is_assigned = true;
        field_->is_set_by_constructor |= constructs;
        field_->has_first_value |= constructs;
        if (!is_variadic(write.value)) note_annotation(*cls_, write.annotation, *field_);
        note_value(write.value, *field_, false);
      } else if (write.inserts()) {
        if (write.form == Form::kInsert) field_->note(Trait::kCollection);
        note_element(write.value);
      }
    }
  }

 private:
  static constexpr int kMaxSteps = 64;

  void note_change(const Write& write) {
    const Statement& statement = *method_->statement;
    const bool is_first = field_->changed_by.empty() || field_->changed_by.back() != &statement;
    if (is_first) field_->changed_by.push_back(&statement);
    const bool is_private = statement.name.starts_with('_') && !is_dunder(statement.name);
    if (is_private || method_->is_decorated_with("property") || !brings_news(write)) return;
    if (!field_->setters.empty() && field_->setters.back().method == &statement) return;
    Setter setter{&statement};
    for (AttributeUse& use : attributes_used(method_->code(statement.span), method_->self)) {
      // It may drop a cache unseen.
      if (use.name == "__dict__" || (use.is_called && use.name.starts_with('_'))) return;
      if (use.is_called || use.is_assigned) setter.also_uses.push_back(std::move(use.name));
    }
    field_->setters.push_back(std::move(setter));
  }

  // False for a write that only copies or tidies what the field held.
  [[nodiscard]] bool brings_news(const Write& write) const {
    if (write.form != Form::kAssign || write.value == nullptr) return write.form != Form::kSetItem;
    const std::string_view value = method_->code(write.value->span);
    const auto is_used = [&](const syntax::Parameter& parameter) {
      return parameter.name != method_->self && uses_variable(value, parameter.name);
    };
    const auto uses = attributes_used(value, method_->self);
    return write.value->kind == syntax::ExprKind::kBinary ||
           std::ranges::count(uses, name_, &AttributeUse::name) == 0 ||
           std::ranges::any_of(method_->def->function.parameters, is_used);
  }

  // `args` or `kwargs`, which are as many as a caller wrote.
  [[nodiscard]] bool is_variadic(const syntax::Expr* expr) const {
    return std::ranges::any_of(method_->def->function.parameters, [&](const auto& parameter) {
      return parameter.form >= syntax::Parameter::Form::kStar && is_name(expr, parameter.name);
    });
  }

  // Items written out, here or in the class's body.
  [[nodiscard]] bool is_constant(const syntax::Expr& iterable) const {
    const auto* attribute = iterable.as<syntax::Attribute>();
    const bool is_own = attribute != nullptr && method_->is_self(attribute->object);
    const Definition* member = is_own ? cls_->find(attribute->name) : nullptr;
    const syntax::Expr* value = member != nullptr && member->value ? member->value : &iterable;
    const auto* display = value->as<syntax::Display>();
    return display != nullptr && !display->elements.empty() &&
           std::ranges::count(display->elements, syntax::ExprKind::kStarred, &syntax::Expr::kind) ==
               0;
  }

  [[nodiscard]] bool is_the_field(const syntax::Expr* expr) const {
    const auto* attribute = expr != nullptr ? expr->as<syntax::Attribute>() : nullptr;
    return attribute != nullptr && attribute->name == name_ && method_->is_self(attribute->object);
  }

  void note_element(const syntax::Expr* element) {
    Field ignored;
    note_value(element, ignored, true);
  }

  // `shape` receives what the value is; links always go to the field.
  void note_value(const syntax::Expr* value, Field& shape, bool is_element) {
    if (value == nullptr || ++steps_ > kMaxSteps) return;
    if (const auto* name = value->as<syntax::Name>()) {
      note_variable(name->id, shape, is_element);
    } else if (const auto* logical = value->as<syntax::Logical>()) {
      note_value(logical->left, shape, is_element);
      note_value(logical->right, shape, is_element);
    } else if (const auto* conditional = value->as<syntax::Conditional>()) {
      note_value(conditional->then, shape, is_element);
      note_value(conditional->otherwise, shape, is_element);
    } else if (const auto* display = value->as<syntax::Display>()) {
      const bool may_fill =
          display->elements.empty() && display->container != syntax::Container::kTuple;
      shape.note(may_fill ? Trait::kCollection : Trait::kTuple);
      for (const syntax::Expr* element : display->elements) note_element(element);
    } else if (const auto* dict = value->as<syntax::Dict>()) {
      shape.is_mapping = true;
      shape.note(dict->items.empty() ? Trait::kCollection : Trait::kTuple);
      for (const auto& item : dict->items) note_element(item.value);
    } else if (const auto* each = value->as<syntax::Comprehension>()) {
      shape.is_mapping |= each->container == syntax::Container::kDict;
      const bool is_lazy = each->container == syntax::Container::kGenerator;
      const bool is_fixed = each->clauses.size() == 1 && is_constant(*each->clauses[0].iterable);
      shape.note(is_lazy ? Trait::kIterator : is_fixed ? Trait::kTuple : Trait::kCollection);
      note_element(each->element);
    } else if (const auto* call = value->as<syntax::Call>()) {
      note_call(*call, shape, is_element);
    } else if (const auto* attribute = value->as<syntax::Attribute>()) {
      if (is_own_method(*attribute)) link({Link::Kind::kOwnMethod, attribute->name}, is_element);
    }
  }

  void note_variable(std::string_view variable, Field& shape, bool is_element) {
    if (variable == method_->self && !method_->makes_instances) {
      return link({Link::Kind::kSelf}, is_element);
    }
    Field own;
    for (const syntax::Parameter& parameter : method_->def->function.parameters) {
      if (parameter.name != variable) continue;
      own.holds_argument = true;
      if (parameter.form >= syntax::Parameter::Form::kStar) {
        own.note(Trait::kTuple);
      } else {
        note_annotation(*cls_, parameter.annotation, own);
      }
    }
    for (const Write& write : method_->writes) {
      if (!write.is_local || write.name != variable) continue;
      if (write.form == Form::kAssign) note_value(write.value, own, is_element);
      if (write.inserts()) note_element(write.value);
    }
    note_ways_back(variable, own, is_element);
    shape.merge(own);
  }

  void note_call(const syntax::Call& call, Field& shape, bool is_element) {
    const Symbol callee = resolve({cls_->module()}, *call.callee);
    const bool makes_own_class = names_own_class(*call.callee);
    const Class* made = makes_own_class ? cls_ : as<Class>(callee);
    const catalog::Call* entry = call_entry(callee);
    note_type(made != nullptr ? made : callee, shape);
    shape.is_mapping |= made != nullptr && made->find("keys") != nullptr;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      const syntax::Argument& argument = call.arguments[i];
      if (made == nullptr && entry == nullptr && is_variadic(argument.value))
        shape.note(Trait::kTuple);
      if (entry != nullptr && entry->role == catalog::Role::kPartial) {
        Field ignored;
        note_value(argument.value, ignored, is_element);
      } else if (made != nullptr && made->source() == nullptr) {
        const auto* copied = argument.value->as<syntax::Name>();
        if (copied != nullptr && made->trait() != Trait::kNone)
          note_ways_back(copied->id, {}, true);
      } else if (made != nullptr) {
        note_handover(*made, "__init__", i, argument.keyword, argument.value, is_element);
      }
    }
  }

  // `Name`, `type(self)` or `self.__class__`.
  [[nodiscard]] bool names_own_class(const syntax::Expr& callee) const {
    if (const auto* call = callee.as<syntax::Call>()) {
      return is_name(call->callee, "type") && call->arguments.size() == 1 &&
             method_->is_self(call->arguments[0].value);
    }
    const auto* attribute = callee.as<syntax::Attribute>();
    if (attribute == nullptr) return is_name(&callee, cls_->short_name());
    return attribute->name == "__class__" && method_->is_self(attribute->object);
  }

  [[nodiscard]] bool is_own_method(const syntax::Attribute& attribute) const {
    if (!method_->is_self(attribute.object)) return false;
    const Definition* member = cls_->find(attribute.name);
    if (member == nullptr || member->kind != Definition::Kind::kFunction) return false;
    const syntax::Stmt& def = member->site.module->source()->parse(*member->statement);
    return def.as<syntax::FunctionDef>() && def.as<syntax::FunctionDef>()->decorators.empty();
  }

  // Links to a partner if `value` is the instance or a method of it, which the partner then keeps.
  void note_handover(const Class& partner, std::string_view method, std::size_t position,
                     std::string_view keyword, const syntax::Expr* value, bool is_element) {
    const auto* callback = value->as<syntax::Attribute>();
    if (callback != nullptr ? !is_own_method(*callback) : !method_->is_self(value)) return;
    for (const Keeping& kept : where_kept(partner, method, position, keyword)) {
      Link back{Link::Kind::kPartner, kept.field, &partner, false, kept.is_in_collection};
      if (callback != nullptr) back.method = callback->name;
      link(back, is_element);
    }
  }

  // Finds `variable.back = self` and `variable.attach(self)`, where the variable, or each of its
  // elements, goes in the field.
  void note_ways_back(std::string_view variable, const Field& shape, bool is_element) {
    for (const Write& write : method_->writes) {
      if (write.is_local || !method_->is_self(write.value)) continue;
      const bool in_loop = std::ranges::any_of(method_->writes, [&](const Write& loop) {
        return loop.form == Form::kElement && is_name(write.holder, loop.name) &&
               (is_name(loop.value, variable) || is_the_field(loop.value));
      });
      if (!in_loop && !is_name(write.holder, variable) && !is_the_field(write.holder)) continue;
      const bool is_typed = !in_loop && !shape.classes.empty();
      for (const Class* partner : is_typed ? shape.classes : classes_that_fit(write)) {
        if (write.form == Form::kArgument) {
          note_handover(*partner, write.name, write.position, write.keyword, write.value,
                        is_element || in_loop);
        } else {
          link({Link::Kind::kPartner, write.name, partner, false, write.inserts()},
               is_element || in_loop);
        }
      }
    }
  }

  // With no type to go by, the partner is looked for in the same module.
  [[nodiscard]] std::vector<const Class*> classes_that_fit(const Write& write) const {
    const Module& module = *cls_->module();
    const std::string mention = "self." + std::string(write.name);
    std::vector<const Class*> found;
    for (const outline::Class* other : module.source()->classes()) {
      const bool fits = write.form == Form::kArgument
                            ? !other->body.binding(write.name).empty()
                            : contains_text(module.source()->peek(other->statement->span), mention);
      if (fits) found.push_back(&module.class_of(*other));
    }
    return found;
  }

  void link(Link link, bool is_element) {
    link.is_in_collection = is_element;
    link.made_by = made_by_;
    if (field_->links.size() < kMaxLinks) field_->links.push_back(link);
  }

  const Method* method_;
  const Class* cls_;
  std::string_view name_;
  Field* field_;
  const Statement* made_by_ = nullptr;
  int steps_ = 0;
};

}  // namespace

void survey_method(const Method& method, std::string_view name, Field& field) {
  MethodSurvey(method, name, field).run();
}

void note_annotation(const Class& cls, const syntax::Expr* annotation, Field& field) {
  if (annotation == nullptr) return;
  for (const Symbol& type : read_annotation(cls, *annotation).types) note_type(type, field);
}

}  // namespace reprlint::model
