#include "analyzer/fields/given.h"

#include "analyzer/fields/inference.h"
#include "analyzer/fields/surveys.h"
#include "analyzer/model/names.h"

namespace reprlint::fields {
namespace {

void add_arguments(const Method& function, const model::Class& cls, std::string_view field,
                   Type& given) {
  const auto look = [&](const syntax::Expr& expr) {
    const auto* call = expr.as<syntax::Call>();
    if (call == nullptr || model::last_name(*call->callee) != cls.short_name()) return;
    if (model::resolve({cls.module()}, *call->callee) != model::Symbol(&cls)) return;
    for (std::size_t i = 0; i < call->arguments.size(); ++i) {
      for (const KeptIn& kept : where_kept(cls, "__init__", i, call->arguments[i].keyword)) {
        if (kept.is_in_collection || model::mangle(kept.field, &cls) != field) continue;
        given.merge(infer_type(function, *call->arguments[i].value));
      }
    }
  };
  syntax::for_each_expression(function.def->function.body, syntax::mentioning(cls.short_name()),
                              look);
}

}  // namespace

const std::vector<const model::Class*>& classes_given(const model::Class& cls,
                                                      std::string_view field) {
  return cls.annex<Surveys>().given.get(field, [&] {
    const outline::Module& source = *cls.module()->source();
    Type given;
    const auto search = [&](const outline::Scope& scope, const outline::Class* owner) {
      for (const outline::Statement& statement : scope.statements()) {
        if (statement.kind != outline::Statement::Kind::kFunction ||
            !syntax::mentions(source.peek(statement.span).view(), cls.short_name()))
          continue;
        if (const auto function = Method::in_module(*cls.module(), owner, statement))
          add_arguments(*function, cls, field, given);
      }
    };
    search(source.scope(), nullptr);
    for (const outline::Class* other : source.classes()) search(other->body, other);
    return given.classes;
  });
}

}  // namespace reprlint::fields
