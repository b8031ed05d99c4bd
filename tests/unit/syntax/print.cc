#include "tests/unit/syntax/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace reprlint::syntax {
namespace {

constexpr std::string_view kContainers[] = {"tuple", "list", "set", "dict", "generator"};

template <typename Enum, std::size_t Size>
std::string_view name_in(const std::string_view (&names)[Size], Enum value) {
  return names[static_cast<std::size_t>(value)];
}

class Printer {
 public:
  explicit Printer(bool spans) : spans_(spans) {}

  template <typename Kind>
  void add(const Node<Kind>* node) {
    if (node == nullptr) return add("-");
    add_node(*node);
    if (spans_) out += fmt::format("@{}-{}", node->span.begin, node->span.end);
  }

  std::string out;

 private:
  void add(std::string_view word) { out += word.empty() ? "-" : word; }
  void add(const char* word) { out += word; }
  void add(bool flag) { out += flag ? "yes" : "no"; }

  template <typename T>
  void add(std::span<const T> items) {
    out += '[';
    for (const T& item : items) {
      if (&item != items.data()) out += ' ';
      add(item);
    }
    out += ']';
  }

  void add(Block block) {
    std::vector<const Stmt*> statements;
    for (const Stmt* statement : block) statements.push_back(statement);
    add(std::span<const Stmt* const>(statements));
  }

  template <typename... Parts>
  void form(std::string_view head, const Parts&... parts) {
    out.append("(").append(head);
    ((out += ' ', add(parts)), ...);
    out += ')';
  }

  void add(Compare::Op op) {
    add(name_in({"==", "!=", "<", "<=", ">", ">=", "is", "is-not", "in", "not-in"}, op));
  }
  void add(const Argument& a) {
    if (a.form == Argument::Form::kPositional) return add(a.value);
    form(a.keyword.empty() ? name_in({"", "", "*", "**"}, a.form) : a.keyword, a.value);
  }
  void add(const Parameter& p) {
    form(name_in({"positional", "keyword", "*", "**"}, p.form), p.name, p.annotation,
         p.default_value);
  }
  void add(const Function& f) {
    form(fmt::format("{}{}", f.is_async ? "async-" : "", f.is_generator ? "generator" : "function"),
         f.name, f.parameters, f.returns, f.body);
  }
  void add(const Dict::Item& i) { form("item", i.key, i.value); }
  void add(const Comprehension::Clause& c) { form("for", c.target, c.iterable, c.conditions); }
  void add(const If::Clause& c) { form("when", c.test, c.body); }
  void add(const Try::Handler& h) { form("except", h.type, h.name, h.body); }
  void add(const With::Item& i) { form("item", i.context, i.target); }
  void add(const Import::Alias& a) { form(a.name, a.as_name); }
  void add(const Match::Case& c) {
    form("case", c.values, c.captures, c.is_irrefutable, c.guard, c.body);
  }

  void add_literal(const Literal& literal) {
    using enum Literal::Type;
    if (literal.type == kInt) return add(std::string_view(std::to_string(literal.number)));
    if (literal.type == kBool) return add(literal.number != 0 ? "True" : "False");
    if (literal.type != kStr && literal.type != kBytes) {
      return add(name_in({"None", "", "", "", "", "...", "number"}, literal.type));
    }
    out += literal.type == kBytes ? "b'" : "'";
    for (const char c : literal.text) {
      const bool is_plain = c >= ' ' && c <= '~' && c != '%' && c != '\'' && c != '?';
      out += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    out += '\'';
  }

  // `a and b and c` is one form, as it is in `ast`, and `(a and b) and c` is two.
  void add_logical(const Logical& logical) {
    std::vector<const Expr*> operands = {logical.right, logical.left};
    for (const Logical* inner = nullptr; (inner = operands.back()->as<Logical>()) != nullptr;) {
      if (inner->is_and != logical.is_and || inner->span.begin != logical.span.begin) break;
      operands.back() = inner->right;
      operands.push_back(inner->left);
    }
    std::ranges::reverse(operands);
    form(logical.is_and ? "and" : "or", Exprs(operands));
  }

  void add_node(const Expr& e) {
    if (const auto* n = e.as<Name>()) return add(n->id);
    if (const auto* n = e.as<Literal>()) return add_literal(*n);
    if (const auto* n = e.as<FormattedString>()) {
      const bool spans = std::exchange(spans_, false);
      form(n->is_template ? "t" : "f", n->parts);
      spans_ = spans;
      return;
    }
    if (const auto* n = e.as<Interpolation>()) {
      return form("field", n->value, std::string_view(&n->conversion, n->conversion != 0 ? 1 : 0),
                  n->has_format_spec);
    }
    if (const auto* n = e.as<Attribute>()) return form(".", n->object, n->name);
    if (const auto* n = e.as<Subscript>()) return form("index", n->object, n->index);
    if (const auto* n = e.as<Slice>()) return form("slice", n->lower, n->upper, n->step);
    if (const auto* n = e.as<Call>()) return form("call", n->callee, n->arguments);
    if (const auto* n = e.as<Unary>()) return form(n->op, n->operand);
    if (const auto* n = e.as<Binary>()) return form(n->op, n->left, n->right);
    if (const auto* n = e.as<Logical>()) return add_logical(*n);
    if (const auto* n = e.as<Compare>()) return form("compare", n->operands, n->ops);
    if (const auto* n = e.as<Conditional>()) return form("if", n->test, n->then, n->otherwise);
    if (const auto* n = e.as<Lambda>()) return add(n->function);
    if (const auto* n = e.as<Display>())
      return form(name_in(kContainers, n->container), n->elements);
    if (const auto* n = e.as<Dict>()) return form("dict", n->items);
    if (const auto* n = e.as<Comprehension>()) {
      return form(name_in(kContainers, n->container), n->key, n->element, n->clauses);
    }
    if (const auto* n = e.as<Starred>()) return form("star", n->value);
    if (const auto* n = e.as<Walrus>()) return form(":=", n->name, n->value);
    if (const auto* n = e.as<Yield>()) return form(n->is_from ? "yield-from" : "yield", n->value);
    add("?");
  }

  void add_node(const Stmt& s) {
    if (const auto* n = s.as<ExpressionStatement>()) return form("do", n->value);
    if (const auto* n = s.as<Assign>()) return form("=", n->targets, n->annotation, n->value);
    if (const auto* n = s.as<AugmentedAssign>()) return form("update", n->op, n->target, n->value);
    if (const auto* n = s.as<Delete>()) return form("del", n->targets);
    if (const auto* n = s.as<Return>()) return form("return", n->value);
    if (const auto* n = s.as<Raise>()) return form("raise", n->exception);
    if (const auto* n = s.as<Assert>()) return form("assert", n->test, n->message);
    if (const auto* n = s.as<If>()) return form("if", n->clauses, n->otherwise);
    if (const auto* n = s.as<For>())
      return form("for", n->target, n->iterable, n->body, n->otherwise);
    if (const auto* n = s.as<While>()) return form("while", n->test, n->body, n->otherwise);
    if (const auto* n = s.as<Try>())
      return form("try", n->body, n->handlers, n->otherwise, n->finally);
    if (const auto* n = s.as<With>()) return form("with", n->items, n->body);
    if (const auto* n = s.as<Match>()) return form("match", n->subject, n->cases);
    if (const auto* n = s.as<Import>()) {
      if (!n->from) return form("import", n->aliases);
      const std::string from =
          std::string(static_cast<std::size_t>(n->level), '.').append(*n->from);
      return form("from", std::string_view(from), n->aliases);
    }
    if (const auto* n = s.as<Global>())
      return form(n->is_nonlocal ? "nonlocal" : "global", n->names);
    if (const auto* n = s.as<FunctionDef>()) return form("def", n->decorators, n->function);
    if (const auto* n = s.as<ClassDef>()) {
      return form("class", n->decorators, n->name, n->arguments, n->has_type_parameters);
    }
    add(name_in({"?", "pass", "break", "continue"}, s.kind));
  }

  bool spans_;
};

}  // namespace

std::string print(const Expr& expr, bool spans) {
  Printer printer(spans);
  printer.add(&expr);
  return std::move(printer.out);
}

std::string print(const Stmt& stmt, bool spans) {
  Printer printer(spans);
  printer.add(&stmt);
  return std::move(printer.out);
}

}  // namespace reprlint::syntax
