#include "analyzer/model/annotation.h"

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"

namespace reprlint::model {
namespace {

class Reader {
 public:
  explicit Reader(const Class& owner) : owner_(&owner) {}

  Annotated read(const syntax::Expr& annotation) {
    add(annotation, result_.types);
    return result_;
  }

 private:
  void add(const syntax::Expr& part, std::vector<Symbol>& into) {
    if (const auto* literal = part.as<syntax::Literal>()) {
      if (literal->type != syntax::Literal::Type::kStr) return;
      add(owner_->module()->source()->parse_annotation(*literal), into);
    } else if (const auto* either = part.as<syntax::Binary>()) {
      add(*either->left, into);
      add(*either->right, into);
    } else if (const auto* several = part.as<syntax::Display>()) {
      for (const syntax::Expr* element : several->elements) add(*element, into);
    } else if (const auto* generic = part.as<syntax::Subscript>()) {
      add_generic(*generic, into);
    } else if (names_owner(part) || original_name({owner_->module()}, part) == "Self") {
      into.emplace_back(owner_);
    } else {
      into.push_back(resolve({owner_->module()}, part));
    }
  }

  void add_generic(const syntax::Subscript& generic, std::vector<Symbol>& into) {
    const std::string_view name = original_name({owner_->module()}, *generic.object);
    if (name == "Optional" || name == "Union" || name == "Final" || name == "Annotated") {
      return add(*generic.index, into);
    }
    add(*generic.object, into);
    // These mention types without holding instances of them.
    if (name == "Literal" || name == "Callable" || name == "type" || name == "Type") return;
    add(*generic.index, result_.contents);
  }

  // A nested or local class is not in the module's scope, but its annotations still name it.
  [[nodiscard]] bool names_owner(const syntax::Expr& part) const {
    return part.as<syntax::Name>() != nullptr && last_name(part) == owner_->short_name();
  }

  const Class* owner_;
  Annotated result_;
};

}  // namespace

Annotated read_annotation(const Class& owner, const syntax::Expr& annotation) {
  return Reader(owner).read(annotation);
}

}  // namespace reprlint::model
