#include "analyzer/model/field.h"

#include <algorithm>

#include "analyzer/model/annotation.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/model/record.h"
#include "analyzer/model/writes.h"
#include "analyzer/support/bytes.h"

namespace reprlint::model {
namespace {

using catalog::Trait;
using Form = Write::Form;
using outline::Statement;

constexpr std::size_t kMaxLinks = 8;

bool is_name(const syntax::Expr* expr, std::string_view id) {
  const auto* name = expr != nullptr ? expr->as<syntax::Name>() : nullptr;
  return name != nullptr && name->id == id;
}

bool inserts(const Write& write) {
  return write.form == Form::kInsert || write.form == Form::kSetItem;
}

const syntax::FunctionDef* parse_function(const Module& module, const Statement& statement) {
  return module.source()->parse(statement).as<syntax::FunctionDef>();
}

// The `__init__` that the class itself defines, or null.
const syntax::Function* own_initialiser(const Class& cls) {
  const Definition* init = cls.own("__init__");
  if (init == nullptr || init->kind != Definition::Kind::kFunction) return nullptr;
  const syntax::FunctionDef* def = parse_function(*cls.module(), *init->statement);
  return def != nullptr ? &def->function : nullptr;
}

// Whether the method runs only while an instance is being made: a private helper that `__init__`
// calls is taken to.
bool is_constructor(const Class& cls, std::string_view method) {
  if (method == "__init__" || method == "__new__" || method == "__setstate__" ||
      method.ends_with("post_init__")) {
    return true;
  }
  const std::string call = "." + std::string(method) + "(";
  const auto calls_it = [&](std::string_view name) {
    const Definition* caller = cls.own(name);
    return caller != nullptr && caller->statement != nullptr &&
           cls.module()->source()->peek(caller->statement->span).find(call) != std::string::npos;
  };
  return method.starts_with('_') && (calls_it("__init__") || calls_it("__new__"));
}

// Whether the class's own length is that of the field, which makes the field its contents.
bool gives_length(const Class& cls, std::string_view field) {
  const auto methods = cls.source()->body.binding("__len__");
  if (methods.empty()) return false;
  const std::string_view text = cls.module()->source()->peek(methods.back()->span);
  return text.find("return len(self." + std::string(field) + ")") != std::string_view::npos;
}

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

void note_annotation(const Class& cls, const syntax::Expr* annotation, Field& field) {
  if (annotation == nullptr) return;
  for (const Symbol& type : read_annotation(cls, *annotation).types) note_type(type, field);
}

// The fields in which `partner`'s constructor keeps one of its arguments.
std::vector<std::string_view> fields_given(const Class& partner, std::size_t position,
                                           std::string_view parameter) {
  std::vector<std::string_view> fields;
  for (const Class* cls : partner.mro()) {
    const syntax::Function* init = own_initialiser(*cls);
    if (init == nullptr) continue;
    if (parameter.empty() && position + 1 >= init->parameters.size()) break;
    // A base's constructor is taken to be handed the argument under the same name.
    if (parameter.empty()) parameter = init->parameters[position + 1].name;
    for (const Write& write : writes_in(*init, cls->program().catalog())) {
      if (write.form == Form::kAssign && !write.is_local && is_name(write.value, parameter)) {
        fields.push_back(write.name);
      }
    }
  }
  return fields;
}

// Adds what one method does with the field.
class MethodSurvey {
 public:
  MethodSurvey(const Class& cls, const syntax::FunctionDef& def, std::string_view name,
               Field& field)
      : cls_(&cls),
        function_(&def.function),
        self_(def.function.parameters.empty() ? "" : def.function.parameters.front().name),
        name_(name),
        field_(&field),
        writes_(writes_in(def.function, cls.program().catalog())),
        makes_instances_(
            def.function.name == "__new__" || def.function.name == "__init_subclass__" ||
            std::ranges::any_of(def.decorators, [](const syntax::Expr* decorator) {
              return is_name(decorator, "classmethod") || is_name(decorator, "staticmethod");
            })) {}

  void run(const Statement& statement) {
    for (const Write& write : writes_) {
      if (write.is_local || write.name != name_) continue;
      field_->is_set_on_class |= makes_instances_ && is_name(write.holder, self_);
      if (!is_instance(write.holder)) continue;
      const bool constructs = makes_instances_ || is_constructor(*cls_, function_->name);
      made_by_ = constructs ? nullptr : &statement;
      if (!constructs) field_->changed_by.push_back(&statement);
      if (!constructs && write.form != Form::kSetItem && is_plain(statement)) {
        field_->plainly_changed_by.push_back(&statement);
      }
      if (write.form == Form::kAssign) {
        field_->is_assigned = true;
        field_->is_set_by_constructor |= constructs;
        note_annotation(*cls_, write.annotation, *field_);
        note_value(write.value, *field_, false);
      } else if (inserts(write)) {
        if (write.form == Form::kInsert) field_->note(Trait::kCollection);
        note_element(write.value);
      }
    }
  }

 private:
  static constexpr int kMaxSteps = 64;

  [[nodiscard]] bool is_plain(const Statement& method) const {
    if (method.name.starts_with('_') && !is_dunder(method.name)) return false;
    const std::string_view text = cls_->module()->source()->peek(method.span);
    const std::string private_use = std::string(self_) + "._";
    for (auto at = text.find(private_use); at != std::string::npos;
         at = text.find(private_use, at + 1)) {
      const std::string_view use = text.substr(at + self_.size() + 1);
      const std::size_t end = use.find_first_of("(.[ ,)\n");
      if (use.starts_with("__dict__") || (end != std::string::npos && use[end] == '('))
        return false;
    }
    return true;
  }

  [[nodiscard]] bool is_instance(const syntax::Expr* holder) const {
    if (holder == nullptr) return true;
    return holder->as<syntax::Name>() != nullptr && is_name(holder, self_) != makes_instances_;
  }

  [[nodiscard]] bool is_the_field(const syntax::Expr* expr) const {
    const auto* attribute = expr != nullptr ? expr->as<syntax::Attribute>() : nullptr;
    return attribute != nullptr && attribute->name == name_ && is_name(attribute->object, self_);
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
      shape.note(dict->items.empty() ? Trait::kCollection : Trait::kTuple);
      for (const auto& item : dict->items) note_element(item.value);
    } else if (const auto* each = value->as<syntax::Comprehension>()) {
      const bool is_lazy = each->container == syntax::Container::kGenerator;
      shape.note(is_lazy ? Trait::kIterator : Trait::kCollection);
      note_element(each->element);
    } else if (const auto* call = value->as<syntax::Call>()) {
      note_call(*call, shape, is_element);
    } else if (const auto* attribute = value->as<syntax::Attribute>()) {
      note_own_method(*attribute, is_element);
    }
  }

  void note_variable(std::string_view variable, Field& shape, bool is_element) {
    if (variable == self_ && !makes_instances_) return link({Link::Kind::kSelf}, is_element);
    Field own;
    for (const syntax::Parameter& parameter : function_->parameters) {
      if (parameter.name != variable) continue;
      own.holds_argument = true;
      if (parameter.form >= syntax::Parameter::Form::kStar) {
        own.note(Trait::kTuple);
      } else {
        note_annotation(*cls_, parameter.annotation, own);
      }
    }
    for (const Write& write : writes_) {
      if (!write.is_local || write.name != variable) continue;
      if (write.form == Form::kAssign) note_value(write.value, own, is_element);
      if (inserts(write)) note_element(write.value);
    }
    note_ways_back(variable, own, is_element);
    shape.merge(own);
  }

  void note_call(const syntax::Call& call, Field& shape, bool is_element) {
    const Symbol callee = resolve({cls_->module()}, *call.callee);
    const bool makes_own_class = is_name(call.callee, cls_->short_name());
    const Class* made = makes_own_class ? cls_ : as<Class>(callee);
    const catalog::Call* entry = call_entry(callee);
    note_type(made != nullptr ? made : callee, shape);
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      const syntax::Argument& argument = call.arguments[i];
      if (entry != nullptr && entry->role == catalog::Role::kPartial) {
        Field ignored;
        note_value(argument.value, ignored, is_element);
      } else if (made != nullptr && made->source() == nullptr) {
        const auto* copied = argument.value->as<syntax::Name>();
        if (copied != nullptr && made->trait() != Trait::kNone)
          note_ways_back(copied->id, {}, true);
      } else if (made != nullptr && is_name(argument.value, self_) && !makes_instances_) {
        for (const std::string_view back : fields_given(*made, i, argument.keyword)) {
          link({Link::Kind::kPartner, back, made}, is_element);
        }
      }
    }
  }

  void note_own_method(const syntax::Attribute& attribute, bool is_element) {
    const Definition* method =
        is_name(attribute.object, self_) ? cls_->find(attribute.name) : nullptr;
    if (method == nullptr || method->kind != Definition::Kind::kFunction) return;
    const syntax::FunctionDef* def = parse_function(*method->site.module, *method->statement);
    if (def != nullptr && def->decorators.empty()) {
      link({Link::Kind::kOwnMethod, attribute.name}, is_element);
    }
  }

  // Finds `variable.back = self`, where the variable, or each of its elements, goes in the field.
  void note_ways_back(std::string_view variable, const Field& shape, bool is_element) {
    for (const Write& write : writes_) {
      if (write.is_local || makes_instances_ || !is_name(write.value, self_)) continue;
      const bool in_loop = std::ranges::any_of(writes_, [&](const Write& loop) {
        return loop.form == Form::kElement && is_name(write.holder, loop.name) &&
               (is_name(loop.value, variable) || is_the_field(loop.value));
      });
      if (!in_loop && !is_name(write.holder, variable) && !is_the_field(write.holder)) continue;
      const bool is_typed = !in_loop && !shape.classes.empty();
      for (const Class* partner : is_typed ? shape.classes : classes_mentioning(write.name)) {
        link({Link::Kind::kPartner, write.name, partner, false, inserts(write)},
             is_element || in_loop);
      }
    }
  }

  // With no type to go by, the partner is looked for in the same module.
  [[nodiscard]] std::vector<const Class*> classes_mentioning(std::string_view attribute) const {
    const Module& module = *cls_->module();
    const std::string mention = "self." + std::string(attribute);
    std::vector<const Class*> found;
    for (const outline::Class* other : module.source()->classes()) {
      if (module.source()->peek(other->statement->span).find(mention) != std::string_view::npos) {
        found.push_back(&module.class_of(*other));
      }
    }
    return found;
  }

  void link(Link link, bool is_element) {
    link.is_in_collection = is_element;
    link.made_by = made_by_;
    if (field_->links.size() < kMaxLinks) field_->links.push_back(link);
  }

  const Class* cls_;
  const syntax::Function* function_;
  std::string_view self_;
  std::string_view name_;
  Field* field_;
  std::vector<Write> writes_;
  bool makes_instances_;  // its first parameter is not the instance
  const Statement* made_by_ = nullptr;
  int steps_ = 0;
};

}  // namespace

// The traits are declared from the least telling to the most.
void Field::note(Trait seen) { trait = std::max(trait, seen); }

void Field::note(const Class& seen) {
  if (std::ranges::count(classes, &seen) == 0) classes.push_back(&seen);
}

void Field::merge(const Field& other) {
  is_assigned |= other.is_assigned;
  is_set_by_constructor |= other.is_set_by_constructor;
  is_set_on_class |= other.is_set_on_class;
  holds_argument |= other.holds_argument;
  note(other.trait);
  for (const Class* cls : other.classes) note(*cls);
  changed_by.insert(changed_by.end(), other.changed_by.begin(), other.changed_by.end());
  plainly_changed_by.insert(plainly_changed_by.end(), other.plainly_changed_by.begin(),
                            other.plainly_changed_by.end());
  links.insert(links.end(), other.links.begin(), other.links.end());
}

Field survey_field(const Class& cls, std::string_view name) {
  const outline::Module& source = *cls.module()->source();
  const outline::Scope& body = cls.source()->body;
  Field field;
  if (name.empty()) return field;
  const syntax::Offset end = cls.source()->statement->span.end;
  std::size_t mention = 0;  // the next one of the name
  for (const Statement& statement : body.statements()) {
    if (statement.kind != Statement::Kind::kFunction) continue;
    if (mention < statement.span.begin) {
      mention = find_text(source.peek({0, end}), name, statement.span.begin);
    }
    if (mention >= statement.span.end) continue;
    if (!may_write(source.peek(statement.span), name, cls.program().catalog())) continue;
    if (const syntax::FunctionDef* def = parse_function(*cls.module(), statement)) {
      MethodSurvey(cls, *def, name, field).run(statement);
    }
  }
  for (const Statement* statement : body.binding(name)) {
    if (statement->kind != Statement::Kind::kOther) continue;
    const auto* assign = source.parse(*statement).as<syntax::Assign>();
    if (assign == nullptr || assign->annotation == nullptr) continue;
    if (!is_name(assign->targets.front(), name)) continue;
    note_annotation(cls, assign->annotation, field);
    // An annotation promises that someone sets it, if only a generated constructor.
    if (!field.is_assigned && (assign->value == nullptr || record_of(cls))) {
      field.is_assigned = field.is_set_by_constructor = field.holds_argument = true;
    }
  }
  if (field.trait != Trait::kTuple && gives_length(cls, name)) field.note(Trait::kCollection);
  return field;
}

}  // namespace reprlint::model
