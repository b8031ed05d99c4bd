#include "analyzer/model/writes.h"

#include <cctype>

#include "analyzer/model/names.h"
#include "common/support/bytes.h"

namespace reprlint::model {
namespace {

using Form = Write::Form;

const catalog::Method* mutator(std::string_view name, const catalog::Catalog& catalog) {
  const catalog::Method* method = catalog.method(name, catalog::Trait::kNone);
  return method != nullptr && method->effect == catalog::Effect::kMutates ? method : nullptr;
}

class Collector {
 public:
  explicit Collector(const catalog::Catalog& catalog) : catalog_(&catalog) {}

  std::vector<Write> collect(const syntax::Function& function) {
    visit(function.body);
    return std::move(writes_);
  }

 private:
  void visit(syntax::Block block) {
    for (const syntax::Stmt* statement : block) {
      visit_simple(*statement);
      visit_compound(*statement);
    }
  }

  void visit_simple(const syntax::Stmt& statement) {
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
    }
  }

  void visit_compound(const syntax::Stmt& statement) {
    if (const auto* branch = statement.as<syntax::If>()) {
      for (const auto& clause : branch->clauses) visit(clause.body);
      visit(branch->otherwise);
    } else if (const auto* each = statement.as<syntax::For>()) {
      add(Form::kElement, *each->target, each->iterable);
      visit(each->body);
    } else if (const auto* loop = statement.as<syntax::While>()) {
      visit(loop->body);
    } else if (const auto* with = statement.as<syntax::With>()) {
      visit(with->body);
    } else if (const auto* attempt = statement.as<syntax::Try>()) {
      visit(attempt->body);
      for (const auto& handler : attempt->handlers) visit(handler.body);
      visit(attempt->otherwise);
      visit(attempt->finally);
    } else if (const auto* match = statement.as<syntax::Match>()) {
      for (const auto& option : match->cases) visit(option.body);
    }
  }

  void visit_call(const syntax::Call& call) {
    const std::string_view callee = last_name(*call.callee);
    const auto arguments = call.arguments;
    const auto* method = call.callee->as<syntax::Attribute>();
    if ((callee == "setattr" || callee == "__setattr__") && arguments.size() >= 2) {
      const auto* name = arguments[arguments.size() - 2].value->as<syntax::Literal>();
      const syntax::Expr* holder = arguments.size() == 3 ? arguments[0].value : nullptr;
      if (name) writes_.push_back({Form::kAssign, holder, name->text, arguments.back().value});
    } else if (const catalog::Method* entry = method ? mutator(callee, *catalog_) : nullptr) {
      const bool inserts = entry->adds && !arguments.empty();
      add(inserts ? Form::kInsert : Form::kChange, *method->object,
          inserts ? arguments.back().value : nullptr);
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
        add(form == Form::kAssign ? Form::kSetItem : Form::kChange, *item->object, value);
      }
    } else if (const auto* targets = target.as<syntax::Display>()) {
      const auto* values = value != nullptr ? value->as<syntax::Display>() : nullptr;
      const bool are_paired = values && values->elements.size() == targets->elements.size();
      for (std::size_t i = 0; i < targets->elements.size(); ++i) {
        add(form, *targets->elements[i], are_paired ? values->elements[i] : nullptr);
      }
    }
  }

  const catalog::Catalog* catalog_;
  std::vector<Write> writes_;
};

bool is_name_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

// Whether a line goes on to assign: it has a spaced `=`, or the name is followed at once by one.
bool assigns(std::string_view rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
  const std::size_t equals = rest.find('=');
  if (equals == std::string_view::npos || rest.substr(equals).starts_with("==")) return false;
  if (equals <= 1) return rest[0] != '!' && rest[0] != '<' && rest[0] != '>';
  return rest[0] == ':' || rest[equals - 1] == ']' || rest.find(" = ") != std::string_view::npos;
}

}  // namespace

std::vector<Write> writes_in(const syntax::Function& function, const catalog::Catalog& catalog) {
  return Collector(catalog).collect(function);
}

bool may_write(std::string_view text, std::string_view name, const catalog::Catalog& catalog) {
  if (name.empty()) return false;
  for (std::size_t at = find_text(text, name, 1); at < text.size();
       at = find_text(text, name, at + 1)) {
    std::string_view rest = text.substr(at + name.size(), 200);
    rest = rest.substr(0, rest.find('\n'));
    if (rest.empty() && text[at - 1] != '.') continue;
    if (!rest.empty() && is_name_character(rest[0])) continue;
    const std::size_t line_start = start_of_line(text, at);
    const std::string_view lead = text.substr(line_start, at - line_start);
    if (text[at - 1] == '"' || text[at - 1] == '\'') {
      if (lead.find("setattr") != std::string_view::npos ||
          lead.find("__dict__") != std::string_view::npos)
        return true;
    } else if (text[at - 1] == '.') {
      if (assigns(rest) || lead.find("del ") != std::string_view::npos) return true;
      if (rest.starts_with('.') && mutator(rest.substr(1, rest.find('(') - 1), catalog))
        return true;
    }
  }
  return false;
}

}  // namespace reprlint::model
