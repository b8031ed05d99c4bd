#include "analyzer/fields/writes.h"

#include <optional>

#include "analyzer/model/names.h"
#include "analyzer/model/program.h"
#include "analyzer/syntax/lines.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/text.h"

namespace reprlint::fields {
namespace {

using Form = Write::Form;

const catalog::Method* mutator(std::string_view name, const catalog::Catalog& catalog) {
  const catalog::Method* method = catalog.method(name, catalog::Trait::kNone);
  return method != nullptr && method->effect == catalog::Effect::kMutates ? method : nullptr;
}

class Collector {
 public:
  explicit Collector(const model::Module& module) : module_(&module) {}

  std::vector<Write> collect(syntax::Block body, const syntax::MayMatter& may_matter) {
    syntax::for_each_statement(body, may_matter, [&](const syntax::Stmt& each) { visit(each); });
    return std::move(writes_);
  }

 private:
  void visit(const syntax::Stmt& statement) {
    if (const auto* assign = statement.as<syntax::Assign>()) {
      for (const syntax::Expr* target : assign->targets) {
        add(Form::kAssign, *target, assign->value, assign->annotation);
      }
    } else if (const auto* augmented = statement.as<syntax::AugmentedAssign>()) {
      const auto* items = augmented->value->as<syntax::Display>();
      const bool inserts = items != nullptr && !items->elements.empty();
      add(inserts ? Form::kInsert : Form::kChange, *augmented->target,
          inserts ? items->elements.front() : nullptr);
    } else if (const auto* removal = statement.as<syntax::Delete>()) {
      for (const syntax::Expr* target : removal->targets) add(Form::kChange, *target, nullptr);
    } else if (const auto* expression = statement.as<syntax::ExpressionStatement>()) {
      if (const auto* call = expression->value->as<syntax::Call>()) visit_call(*call);
    } else if (const auto* each = statement.as<syntax::For>()) {
      add(Form::kElement, *each->target, each->iterable);
    }
  }

  void visit_call(const syntax::Call& call) {
    const std::string_view callee = model::last_name(*call.callee);
    const auto arguments = call.arguments;
    const auto* method = call.callee->as<syntax::Attribute>();
    const auto* name = arguments.size() >= 2
                           ? arguments[arguments.size() - 2].value->as<syntax::Literal>()
                           : nullptr;
    const std::string_view original =
        name != nullptr ? model::original_name({module_}, *call.callee) : "";
    if (original == "setattr" || original == "__setattr__") {
      const syntax::Expr* holder = arguments.size() == 3 ? arguments[0].value : nullptr;
      writes_.push_back({Form::kAssign, holder, name->text, arguments.back().value});
    } else if (const catalog::Method* entry =
                   method ? mutator(callee, module_->program().catalog()) : nullptr) {
      const bool inserts = entry->adds && !arguments.empty();
      add(inserts ? Form::kInsert : Form::kChange, *method->object,
          inserts ? arguments.back().value : nullptr);
      // `self.columns.setdefault(key, []).append(value)`
      if (const auto* inner = method->object->as<syntax::Call>()) visit_call(*inner);
    }
    for (std::size_t i = 0; method != nullptr && i < arguments.size(); ++i) {
      writes_.push_back({.form = Form::kArgument,
                         .holder = method->object,
                         .name = callee,
                         .value = arguments[i].value,
                         .position = i,
                         .keyword = arguments[i].keyword,
                         .is_starred = arguments[i].form >= syntax::Argument::Form::kStar});
    }
  }

  void add(Form form, const syntax::Expr& target, const syntax::Expr* value,
           const syntax::Expr* annotation = nullptr) {
    if (const auto* name = target.as<syntax::Name>()) {
      writes_.push_back({form, nullptr, name->id, value, annotation, /*is_local=*/true});
    } else if (const auto* attribute = target.as<syntax::Attribute>()) {
      writes_.push_back({form, attribute->object, attribute->name, value, annotation});
    } else if (const auto* item = target.as<syntax::Subscript>()) {
      const auto* dict = item->object->as<syntax::Attribute>();
      const auto* key = item->index->as<syntax::Literal>();
      if (dict != nullptr && dict->name == "__dict__" && key != nullptr) {
        writes_.push_back({form, dict->object, key->text, value});
      } else {
        const std::size_t count = writes_.size();
        add(form == Form::kAssign ? Form::kSetItem : Form::kChange, *item->object, value);
        const bool adds = form == Form::kInsert || form == Form::kSetItem;
        if (adds && writes_.size() > count) writes_.back().is_to_item = true;
      }
    } else if (const auto* targets = target.as<syntax::Display>()) {
      const auto* values = value != nullptr ? value->as<syntax::Display>() : nullptr;
      const bool are_paired = values && values->elements.size() == targets->elements.size();
      for (std::size_t i = 0; i < targets->elements.size(); ++i) {
        add(form, *targets->elements[i], are_paired ? values->elements[i] : nullptr);
      }
    }
  }

  const model::Module* module_;
  std::vector<Write> writes_;
};

bool is_assignment(std::string_view op) {
  constexpr std::string_view kComparisons[] = {"==", "!=", "<=", ">="};
  return op.ends_with('=') && !is_one_of(op, kComparisons);
}

// Whether the string literal ends with all of the name between quotes, as `"name"` and `u'name'`
// do.
bool is_quoted(std::string_view literal, std::string_view name) {
  literal = literal.substr(0, literal.find_last_not_of("\"'") + 1);
  if (!literal.ends_with(name)) return false;
  literal.remove_suffix(name.size());
  return literal.ends_with('"') || literal.ends_with('\'');
}

// A write names its place in a string, as in `setattr(x, "name", 1)`, or follows `del`, or has a
// mark after the place: `=`, `:`, a loop's `in`, or a method such as `.append`.
bool line_may_write(std::string_view line, Place place, const catalog::Catalog& catalog) {
  bool is_named = false;
  bool is_deletion = false;
  bool is_loop = false;
  syntax::Tokenizer tokens(line);
  for (syntax::Token previous, token = tokens.next(); !token.ends_line();
       previous = std::exchange(token, tokens.next())) {
    const bool is_attribute = previous.text == ".";
    const bool is_outermost = tokens.depth() == 0;
    is_deletion |= token.text == "del";
    is_loop |= is_outermost && token.text == "for";
    if (token.kind == syntax::Token::Kind::kString) {
      if (!place.is_local && is_quoted(token.text, place.name)) return true;
    } else if (!is_named) {
      is_named = token.text == place.name && is_attribute != place.is_local;
    } else if (is_attribute) {
      if (mutator(token.text, catalog) != nullptr) return true;
    } else if (is_outermost && (is_assignment(token.text) || (is_loop && token.text == "in") ||
                                (token.text == ":" && !tokens.peek().ends_line()))) {
      return true;
    }
  }
  return is_named && is_deletion;
}

}  // namespace

std::vector<Write> writes_in(const syntax::Function& function, const syntax::MayMatter& may_matter,
                             const model::Module& module) {
  return Collector(module).collect(function.body, may_matter);
}

bool may_write(std::string_view source, Place place, const catalog::Catalog& catalog) {
  syntax::LineReader lines(source);
  for (std::size_t at = syntax::find_word(source, place.name, 0); at < source.size();) {
    const std::optional<syntax::LineStart> start = lines.next();
    if (!start) break;
    const syntax::Span line = lines.read(*start).span;
    if (line.end <= at) continue;
    if (line_may_write(source.substr(line.begin, line.end - line.begin), place, catalog))
      return true;
    at = syntax::find_word(source, place.name, line.end);
  }
  return false;
}

}  // namespace reprlint::fields
