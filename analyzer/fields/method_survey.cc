#include "analyzer/fields/method_survey.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analyzer/fields/inference.h"
#include "analyzer/model/chain.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/syntax/visit.h"

namespace reprlint::fields {
namespace {

using catalog::Trait;
using Form = Write::Form;
using outline::Statement;

// Whether some method of the class reads or writes this attribute of its instance.
bool uses_attribute(const model::Class& cls, std::string_view name) {
  bool is_used = false;
  for (const Statement& statement : cls.source()->body.statements()) {
    if (is_used || statement.kind != Statement::Kind::kFunction) continue;
    if (!syntax::mentions(cls.module()->source()->peek(statement.span).view(), name)) continue;
    const std::optional<Method> method = Method::of(cls, statement);
    if (!method) continue;
    const auto look = [&](const syntax::Expr& expr) {
      const auto* attribute = expr.as<syntax::Attribute>();
      is_used |= attribute && attribute->name == name && is_name(attribute->object, method->self);
    };
    syntax::for_each_expression(method->def->function.body, syntax::mentioning(name), look);
  }
  return is_used;
}

class MethodSurvey {
 public:
  MethodSurvey(const Method& method, std::string_view name, Field& field)
      : method_(&method), cls_(method.cls), name_(name), field_(&field) {}

  void run() {
    for (const Write& write : method_->writes_to_attribute(name_)) {
      field_->is_set_on_class |= method_->makes_instances && is_name(write.holder, method_->self);
      if (!method_->is_instance(write.holder)) continue;
      const bool constructs = method_->is_constructor();
      made_by_ = constructs ? nullptr : method_->statement;
      if (!constructs) note_change(write);
      field_->holds_collections |= write.is_to_item;
      if (write.form == Form::kAssign) {
        field_->is_assigned = true;
        field_->is_set_by_constructor |= constructs;
        field_->has_first_value |= constructs && (write.value || !write.annotation);
        field_->is_given_value |= constructs && !is_empty_value(write.value);
        field_->holds_all_arguments |=
            method_->def->function.name == "__new__" && is_variadic(write.value);
        if (constructs && field_->copies.empty()) field_->copies = attribute_copied(write.value);
        if (!is_variadic(write.value)) note_annotation(*cls_, write.annotation, *field_);
        note_value(write.value, *field_, false);
      } else if (write.inserts()) {
        if (write.form == Form::kInsert) field_->note(Trait::kCollection);
        (constructs ? field_->is_given_value : field_->grows) = true;
        note_element(write.value, *field_);
      }
    }
  }

 private:
  void note_change(const Write& write) {
    const Statement& statement = *method_->statement;
    const bool is_first = field_->changed_by.empty() || field_->changed_by.back() != &statement;
    if (is_first) field_->changed_by.push_back(&statement);
    const bool is_private = statement.name.starts_with('_') && !model::is_dunder(statement.name);
    if (is_private || method_->is_decorated_with("property") || !assigns_new_value(write)) return;
    if (!field_->setters.empty() && field_->setters.back().method == &statement) return;
    field_->setters.push_back({cls_, &statement});
  }

  // False for `self.x = sorted(self.x)`, which only tidies what the field held.
  [[nodiscard]] bool assigns_new_value(const Write& write) const {
    if (write.form != Form::kAssign || write.value == nullptr) return write.form != Form::kSetItem;
    bool uses_field = false;
    bool uses_argument = false;
    syntax::for_each_expression(*write.value, [&](const syntax::Expr& part) {
      uses_field |= is_the_field(&part);
      uses_argument |=
          std::ranges::any_of(method_->def->function.parameters, [&](const auto& each) {
            return each.name != method_->self && is_name(&part, each.name);
          });
    });
    return write.value->kind == syntax::ExprKind::kBinary || !uses_field || uses_argument;
  }

  // `args` or `kwargs`, which are as many as a caller wrote.
  [[nodiscard]] bool is_variadic(const syntax::Expr* expr) const {
    return std::ranges::any_of(method_->def->function.parameters, [&](const auto& parameter) {
      return parameter.form >= syntax::Parameter::Form::kStar && is_name(expr, parameter.name);
    });
  }

  // `("x", "y")`, or `self.AXES` where the class's body writes its items out.
  [[nodiscard]] bool is_constant(const syntax::Expr& iterable) const {
    const auto* attribute = iterable.as<syntax::Attribute>();
    const bool is_own = attribute != nullptr && method_->is_self(attribute->object);
    const model::Definition* member = is_own ? cls_->find(attribute->name) : nullptr;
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

  // "x" for `self.x` or `type(self).x`, alone or as all that a call copies.
  [[nodiscard]] std::string_view attribute_copied(const syntax::Expr* value) const {
    if (const auto* call = value != nullptr ? value->as<syntax::Call>() : nullptr) {
      const auto* method = call->callee->as<syntax::Attribute>();
      if (call->arguments.empty() && method && method->name == "copy") value = method->object;
      if (call->arguments.size() == 1 && is_copier(*call->callee))
        value = call->arguments.front().value;
    }
    const auto* attribute = value != nullptr ? value->as<syntax::Attribute>() : nullptr;
    if (attribute == nullptr) return "";
    return method_->is_self(attribute->object) || names_own_class(*attribute->object)
               ? attribute->name
               : "";
  }

  [[nodiscard]] bool is_copier(const syntax::Expr& callee) const {
    const model::Symbol symbol = model::resolve({cls_->module()}, callee);
    const catalog::Call* entry = model::call_entry(symbol);
    const auto* cls = model::as<model::Class>(symbol);
    return (entry != nullptr && entry->role == catalog::Role::kCopy) ||
           (cls != nullptr && cls->native() != nullptr);
  }

  void note_element(const syntax::Expr* element, Field& shape) {
    Field item;
    note_value(element, item, true);
    // `[first]` is a list that has been started, where `(key, value)` is complete.
    const auto* display = element != nullptr ? element->as<syntax::Display>() : nullptr;
    shape.holds_collections |= display && display->container != syntax::Container::kTuple;
    shape.note_item(item);
  }

  // `self.resolve(kwargs)`, which gives as many items as a caller wrote.
  [[nodiscard]] bool is_made_from_variadic(const syntax::Argument& argument) const {
    const auto* call = argument.value->as<syntax::Call>();
    return call != nullptr && call->arguments.size() == 1 &&
           call->arguments[0].form == syntax::Argument::Form::kPositional &&
           is_variadic(call->arguments[0].value);
  }

  // A tuple from elsewhere may be as long as any list.
  void note_inferred(const syntax::Expr& value, Field& shape) const {
    Type type = infer_type(*method_, value);
    if (type.trait == Trait::kTuple) type.trait = Trait::kNone;
    shape.Type::merge(type);
  }

  // `shape` receives what the value is; links always go to the field.
  void note_value(const syntax::Expr* value, Field& shape, bool is_element) {
    if (value == nullptr) return;
    shape.starts_empty |= is_empty_value(value);
    if (const auto* name = value->as<syntax::Name>()) {
      note_variable(name->id, shape, is_element);
      if (!is_local(name->id)) shape.named_values.push_back({cls_, value, false});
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
      for (const syntax::Expr* element : display->elements) note_element(element, shape);
    } else if (const auto* dict = value->as<syntax::Dict>()) {
      shape.is_mapping = true;
      shape.note(dict->items.empty() ? Trait::kCollection : Trait::kTuple);
      for (const auto& item : dict->items) note_element(item.value, shape);
    } else if (const auto* each = value->as<syntax::Comprehension>()) {
      shape.is_mapping |= each->container == syntax::Container::kDict;
      const bool is_lazy = each->container == syntax::Container::kGenerator;
      const bool is_fixed = each->clauses.size() == 1 && is_constant(*each->clauses[0].iterable);
      shape.note(is_lazy ? Trait::kIterator : is_fixed ? Trait::kTuple : Trait::kCollection);
      note_element(each->element, shape);
    } else if (const auto* call = value->as<syntax::Call>()) {
      note_call(*call, shape, is_element);
    } else if (const auto* attribute = value->as<syntax::Attribute>()) {
      if (method_->is_own_method(value))
        link({Link::Kind::kOwnMethod, attribute->name}, is_element);
      const bool is_member = method_->is_self(attribute->object);
      if (is_member || !is_local(model::last_name(*attribute->object)))
        shape.named_values.push_back({cls_, value, is_member});
      note_inferred(*value, shape);
    } else if (value->as<syntax::Subscript>() != nullptr) {
      note_inferred(*value, shape);
    }
  }

  // Of a variable that has been surveyed, or a parameter.
  [[nodiscard]] bool is_local(std::string_view name) const {
    return assigned_.contains(name) || std::ranges::count(method_->def->function.parameters, name,
                                                          &syntax::Parameter::name) > 0;
  }

  void note_variable(std::string_view variable, Field& shape, bool is_element) {
    if (variable == method_->self && !method_->makes_instances) {
      return link({Link::Kind::kSelf}, is_element);
    }
    // While it is being worked out it is empty, which ends `x = x or y`.
    const auto [known, is_new] = variables_.try_emplace({variable, is_element});
    const model::Site site{cls_->module(), nullptr, method_->statement->span.begin};
    const model::Chain::Link alias(aliases_, site, &known->second);
    if (is_new && alias.may_follow()) known->second = survey_variable(variable, is_element);
    shape.merge(known->second);
  }

  Field survey_variable(std::string_view variable, bool is_element) {
    Field own;
    for (const syntax::Parameter& parameter : method_->def->function.parameters) {
      if (parameter.name != variable) continue;
      own.holds_argument = true;
      own.starts_empty = is_empty_value(parameter.default_value);
      if (parameter.default_value != nullptr && !model::last_name(*parameter.default_value).empty())
        own.named_values.push_back({cls_, parameter.default_value, false});
      if (parameter.form >= syntax::Parameter::Form::kStar) {
        own.note(Trait::kTuple);
      } else {
        note_annotation(*cls_, parameter.annotation, own);
      }
    }
    const Trait given_trait = own.trait;
    for (const Write& write : method_->writes_to_variable(variable)) {
      assigned_.insert(variable);
      if (write.form == Form::kAssign) note_value(write.value, own, is_element);
      if (write.inserts()) note_element(write.value, own);
      own.holds_collections |= write.is_to_item;
    }
    // An argument that one branch converts to bytes may be anything on the others.
    if (own.trait == Trait::kBytes && given_trait == Trait::kNone && own.holds_argument)
      own.trait = Trait::kNone;
    find_links_back(variable, own, is_element);
    return own;
  }

  void note_call(const syntax::Call& call, Field& shape, bool is_element) {
    const model::Symbol callee = model::resolve({cls_->module()}, *call.callee);
    const bool makes_own_class = names_own_class(*call.callee);
    const model::Class* made = makes_own_class ? cls_ : model::as<model::Class>(callee);
    const catalog::Call* entry = model::call_entry(callee);
    if (made != nullptr && made->trait() == Trait::kCollection && made->source() == nullptr &&
        call.arguments.size() == 1 && is_made_from_variadic(call.arguments[0])) {
      shape.note(Trait::kTuple);
    } else if (made != nullptr) {
      shape.note_made_by(made);
    } else if (entry != nullptr && entry->role != catalog::Role::kCopy) {
      shape.note_made_by(callee);
    } else {
      note_inferred(call, shape);
    }
    shape.is_mapping |= made != nullptr && made->find("keys") != nullptr;
    if (shape.has_every_key && !call.arguments.empty()) {  // `defaultdict(list)`
      Type item;
      item.note_made_by(model::resolve({cls_->module()}, *call.arguments[0].value));
      shape.holds_collections |= item.trait == Trait::kCollection;
    }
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
          find_links_back(copied->id, {}, true);
      } else if (made != nullptr) {
        link_if_partner_keeps(*made, "__init__", i, argument.keyword, argument.value, is_element);
      }
    }
  }

  // `Name`, `type(self)` or `self.__class__`.
  [[nodiscard]] bool names_own_class(const syntax::Expr& callee) const {
    if (const auto* call = callee.as<syntax::Call>()) {
      return method_->is_builtin(*call->callee, "type") && call->arguments.size() == 1 &&
             method_->is_self(call->arguments[0].value);
    }
    const auto* attribute = callee.as<syntax::Attribute>();
    if (attribute == nullptr) return is_name(&callee, cls_->short_name());
    return attribute->name == "__class__" && method_->is_self(attribute->object);
  }

  // `Partner(self)` or `partner.attach(self.on_change)`, where the partner stores that argument.
  void link_if_partner_keeps(const model::Class& partner, std::string_view method,
                             std::size_t position, std::string_view keyword,
                             const syntax::Expr* value, bool is_element) {
    const auto* callback = value->as<syntax::Attribute>();
    if (!method_->is_own_method(value) && !method_->is_self(value)) return;
    for (const KeptIn& kept : where_kept(partner, method, position, keyword)) {
      Link back{Link::Kind::kPartner, kept.field, &partner, false, kept.is_in_collection};
      if (callback != nullptr) back.method = callback->name;
      link(back, is_element);
    }
  }

  // Finds `variable.back = self` and `variable.attach(self)`, where the variable, or each of its
  // elements, goes in the field.
  void find_links_back(std::string_view variable, const Field& shape, bool is_element) {
    for (const Write& write : method_->writes(syntax::mentioning(method_->self))) {
      if (write.is_local || !method_->is_self(write.value)) continue;
      const auto* holder = write.holder != nullptr ? write.holder->as<syntax::Name>() : nullptr;
      const auto loops_over_it = [&](const Write& loop) {
        return loop.form == Form::kElement &&
               (is_name(loop.value, variable) || is_the_field(loop.value));
      };
      const bool in_loop =
          holder != nullptr &&
          std::ranges::any_of(method_->writes_to_variable(holder->id), loops_over_it);
      if (!in_loop && !is_name(write.holder, variable) && !is_the_field(write.holder)) continue;
      const bool is_typed = !in_loop && !shape.classes.empty();
      for (const model::Class* partner : is_typed ? shape.classes : classes_that_fit(write)) {
        if (write.form == Form::kArgument) {
          link_if_partner_keeps(*partner, write.name, write.position, write.keyword, write.value,
                                is_element || in_loop);
        } else {
          link({Link::Kind::kPartner, write.name, partner, false, write.inserts()},
               is_element || in_loop);
        }
      }
    }
  }

  // With no type to go by, the partner is looked for in the same module.
  [[nodiscard]] std::vector<const model::Class*> classes_that_fit(const Write& write) const {
    const model::Module& module = *cls_->module();
    std::vector<const model::Class*> found;
    for (const outline::Class* other : module.source()->classes()) {
      const bool fits = write.form == Form::kArgument
                            ? !other->body.binding(write.name).empty()
                            : uses_attribute(module.class_of(*other), write.name);
      if (fits) found.push_back(&module.class_of(*other));
    }
    return found;
  }

  void link(Link link, bool is_element) {
    link.is_in_collection = is_element;
    link.made_by = made_by_;
    add_link(field_->links, link);
  }

  const Method* method_;
  const model::Class* cls_;
  std::string_view name_;
  Field* field_;
  const Statement* made_by_ = nullptr;
  std::map<std::pair<std::string_view, bool>, Field> variables_;  // by name, and as an element
  std::set<std::string_view> assigned_;  // those of them that the method writes
  model::Chain aliases_;
};

}  // namespace

void survey_method(const Method& method, std::string_view name, Field& field) {
  MethodSurvey(method, name, field).run();
}

void note_annotation(const model::Class& cls, const syntax::Expr* annotation, Field& field) {
  if (annotation != nullptr) field.Type::merge(declared_type(*cls.module(), &cls, *annotation));
}

bool is_empty_value(const syntax::Expr* value) {
  if (value == nullptr) return false;
  if (const auto* literal = value->as<syntax::Literal>())
    return literal->type == syntax::Literal::Type::kNone;
  if (const auto* display = value->as<syntax::Display>()) return display->elements.empty();
  return value->as<syntax::Dict>() != nullptr && value->as<syntax::Dict>()->items.empty();
}

}  // namespace reprlint::fields
