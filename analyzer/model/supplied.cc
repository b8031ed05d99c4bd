#include "analyzer/model/supplied.h"

#include <algorithm>
#include <limits>

#include "analyzer/model/bindings.h"
#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/syntax/visit.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::model {
namespace {

constexpr std::string_view kRepr = "__repr__";
constexpr std::string_view kAmendedMethods[] = {kRepr, "__str__", "__getattr__"};

bool is_repr_key(const syntax::Expr* expr) {
  const auto* literal = expr->as<syntax::Literal>();
  return literal != nullptr && literal->text == kRepr;
}

// `cls.__repr__ = f`, `body["__repr__"] = f`, `setattr(cls, "__repr__", f)` or
// `body.setdefault("__repr__", f)`, in the block or in a function that it defines.
bool assigns_repr(syntax::Block block) {
  bool assigns = false;
  syntax::for_each_statement(block, syntax::mentioning(kRepr), [&](const syntax::Stmt& statement) {
    if (const auto* def = statement.as<syntax::FunctionDef>()) {
      assigns |= assigns_repr(def->function.body);
    } else if (const auto* assign = statement.as<syntax::Assign>()) {
      assigns |= std::ranges::any_of(assign->targets, [](const syntax::Expr* target) {
        const auto* item = target->as<syntax::Subscript>();
        return item != nullptr ? is_repr_key(item->index) : last_name(*target) == kRepr;
      });
    } else if (const auto* line = statement.as<syntax::ExpressionStatement>()) {
      const auto* call = line->value->as<syntax::Call>();
      const std::size_t count = call != nullptr ? call->arguments.size() : 0;
      assigns |= count >= 2 && is_repr_key(call->arguments[count - 2].value);
    }
  });
  return assigns;
}

// Of a function, or of making an instance of a class. It may leave that to one that it calls.
bool call_assigns_repr(const Symbol& callee, bool follows_calls) {
  if (const auto* cls = as<Class>(callee)) {
    const auto assigns = [&](std::string_view name) {
      const Definition* method = cls->find(name);
      return method != nullptr && call_assigns_repr(method, false);
    };
    return assigns("__new__") || assigns("__init__");
  }
  const auto* function = as<Definition>(callee);
  if (function == nullptr || function->kind != Definition::Kind::kFunction || function->call)
    return false;
  const Module& module = *function->site.module;
  return module.program().repr_assigners(follows_calls).get(function, [&] {
    const auto* def = module.source()->parse(*function->statement).as<syntax::FunctionDef>();
    if (def == nullptr) return false;
    bool assigns = assigns_repr(def->function.body);
    const auto follow = [&](const syntax::Expr& expr) {
      const auto* call = expr.as<syntax::Call>();
      if (assigns || call == nullptr || call->callee->as<syntax::Name>() == nullptr) return;
      assigns = call_assigns_repr(resolve({&module}, *call->callee), false);
    };
    if (follows_calls && !assigns)
      syntax::for_each_expression(
          def->function.body, [](std::string_view) { return true; }, follow);
    return assigns;
  });
}

void add_amendments(const Module& module, const outline::Statement& statement,
                    std::vector<Definition>& found) {
  const auto* assign = module.source()->parse(statement).as<syntax::Assign>();
  if (assign == nullptr || assign->value == nullptr || !may_run(module, statement)) return;
  const Site site{&module, nullptr, statement.span.begin};
  for (const syntax::Expr* target : assign->targets) {
    const auto* attribute = target->as<syntax::Attribute>();
    if (attribute == nullptr || !is_one_of(attribute->name, kAmendedMethods)) continue;
    const auto* cls = as<Class>(resolve(site, *attribute->object));
    if (cls == nullptr || cls->source() == nullptr || cls->module() == &module) continue;
    found.push_back({Definition::Kind::kVariable, std::string(attribute->name), site, cls,
                     &statement, assign->value});
  }
}

}  // namespace

bool may_be_given_repr(const Class& cls) {
  const syntax::ClassDef* header = cls.header();
  if (header == nullptr) return false;
  for (const syntax::Expr* decorator : header->decorators) {
    const auto* call = decorator->as<syntax::Call>();
    const Symbol callee = resolve(cls.site(), call != nullptr ? *call->callee : *decorator);
    if (call_assigns_repr(callee, true)) return true;
  }
  if (header->arguments.empty()) return false;
  const Class* metaclass = cls.metaclass();
  const Definition* on_subclass = cls.find("__init_subclass__", cls);
  return (metaclass != nullptr && call_assigns_repr(metaclass, false)) ||
         (on_subclass != nullptr && call_assigns_repr(on_subclass, false));
}

std::vector<Definition> foreign_amendments(const Module& module) {
  const outline::Module& source = *module.source();
  std::vector<Definition> found;
  const workspace::Slice whole = source.peek({0, std::numeric_limits<syntax::Offset>::max()});
  const std::string_view text = whole.view();
  for (const outline::Statement& statement : source.scope().statements()) {
    if (statement.kind != outline::Statement::Kind::kOther || statement.span.end > text.size())
      continue;
    const std::string_view code = text.substr(0, statement.span.end).substr(statement.span.begin);
    const auto is_named = [&](std::string_view method) { return contains_text(code, method); };
    if (contains_text(code, "__") && std::ranges::any_of(kAmendedMethods, is_named))
      add_amendments(module, statement, found);
  }
  return found;
}

}  // namespace reprlint::model
