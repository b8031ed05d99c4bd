#include <algorithm>
#include <string>
#include <utility>

#include "analyzer/syntax/lowering.h"
#include "analyzer/syntax/strings.h"
#include "analyzer/syntax/tokens.h"
#include "common/support/bytes.h"
#include "common/support/text.h"

namespace reprlint::syntax {
namespace {

bool is_plain_string(std::string_view statement) {
  const std::size_t quote = word_at(statement, 0).size();
  const Token token = Tokenizer(statement).next();
  return token.kind == Token::Kind::kString && token.text.size() == statement.size() &&
         !string_style(statement, quote).has_fields;
}

}  // namespace

const Stmt* Lowering::statement(const Item& item) {
  const Items parts = item.children;
  const Span where = whole();
  const auto optional = [&](std::size_t index) {
    return index < parts.size() ? expression(parts[index]) : nullptr;
  };
  switch (item.symbol) {
    case Symbol::kPass:
      return context_.arena.make(Stmt{StmtKind::kPass, where});
    case Symbol::kBreak:
      return context_.arena.make(Stmt{StmtKind::kBreak, where});
    case Symbol::kContinue:
      return context_.arena.make(Stmt{StmtKind::kContinue, where});
    case Symbol::kExpressionStatement:
      return expression_statement(item);
    case Symbol::kDelete: {
      const Items targets = parts[0].symbol == Symbol::kBareTuple ? parts[0].children : parts;
      return make<Delete>(where, each(targets, &Lowering::expression));
    }
    case Symbol::kReturn:
      return make<Return>(where, optional(0));
    case Symbol::kRaise:
      return make<Raise>(where, optional(0));
    case Symbol::kAssert:
      return make<Assert>(where, optional(0), optional(1));
    case Symbol::kIf:
      return if_statement(item);
    case Symbol::kFor:
      return make<For>(where, optional(0), optional(1), block(parts[2]), else_block(parts));
    case Symbol::kWhile:
      return make<While>(where, optional(0), block(parts[1]), else_block(parts));
    case Symbol::kTry:
      return try_statement(item);
    case Symbol::kWith:
      return with_statement(item);
    case Symbol::kMatch:
      return match_statement(item);
    case Symbol::kImport:
    case Symbol::kImportFrom:
      return import_statement(item);
    case Symbol::kGlobal:
    case Symbol::kNonlocal:
      return make<Global>(where, each(parts, &Lowering::name), item.symbol == Symbol::kNonlocal);
    case Symbol::kFunction:
    case Symbol::kClass:
      return definition(item, {});
    case Symbol::kDecorated:
      return definition(parts.back(), each(parts.first(parts.size() - 1), &Lowering::decorator));
    default:
      return unknown<Stmt>(item, kInvalidSyntax);
  }
}

// tree-sitter's block is empty. Its statements are those that the skimming of lines found.
Block Lowering::block(const Item& item) {
  const auto next = std::ranges::upper_bound(clauses_, repaired_.origin(item.begin - 1), {},
                                             [](const Clause& each) { return each.header.begin; });
  const Clause& clause = *(next - 1);
  std::span<const Span> spans = clause.block;
  if (spans.empty()) {
    report(clause.header.end, "expected an indented block");
    return block_of(context_.arena.make(Stmt{StmtKind::kUnknown, span(item)}));
  }
  if (spans.size() > 1 && is_plain_string(source(spans[0]))) spans = spans.subspan(1);

  const std::span<Deferred> statements = context_.arena.make_array<Deferred>(spans.size());
  ++context_.indentation;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    Deferred& statement = statements[i];
    statement.parser_ = &context_.parser;
    statement.source_ = source(spans[i]);
    statement.offset_ = place(spans[i]).begin;
    statement.indentation_ = context_.indentation;
    // Whether a function is a generator must be known before any of it is run.
    if (context_.parses_blocks || contains_text(statement.source_, "yield")) {
      statement.tree_ = statement_of({statement.source_, statement.offset_}, context_);
    }
  }
  --context_.indentation;
  return Block(statements);
}

Block Lowering::block_of(const Stmt* only) {
  const std::span<Deferred> statements = context_.arena.make_array<Deferred>(1);
  statements[0].tree_ = only;
  return Block(statements);
}

Block Lowering::else_block(Items items) {
  const auto found = std::ranges::find(items, Symbol::kElse, &Item::symbol);
  return found == items.end() ? Block() : block(found->children[0]);
}

const Stmt* Lowering::expression_statement(const Item& item) {
  const Item& first = item.children[0];
  if (first.symbol == Symbol::kAssignment) return assignment(first);
  if (first.symbol != Symbol::kAugmentedAssignment) {
    return make<ExpressionStatement>(whole(), tuple_or_one(item, item.children));
  }
  const std::string_view op = token_at(first.children[0].end);
  return make<AugmentedAssign>(whole(), op.substr(0, op.size() - 1), expression(first.children[0]),
                               expression(first.children[1]));
}

const Stmt* Lowering::assignment(const Item& item) {
  std::vector<const Expr*> targets;
  const Expr* annotation = nullptr;
  const Item* rest = &item;
  for (; rest->symbol == Symbol::kAssignment; rest = &rest->children.back()) {
    targets.push_back(expression(rest->children[0]));
    if (rest->children[1].symbol == Symbol::kType) annotation = expression(rest->children[1]);
  }
  return make<Assign>(whole(), context_.arena.copy(targets), annotation,
                      rest->symbol == Symbol::kType ? nullptr : expression(*rest));
}

const Stmt* Lowering::if_statement(const Item& item) {
  std::vector<If::Clause> clauses = {{expression(item.children[0]), block(item.children[1])}};
  for (const Item& clause : item.children.subspan(2)) {
    if (clause.symbol == Symbol::kElse) break;
    clauses.push_back({expression(clause.children[0]), block(clause.children[1])});
  }
  return make<If>(whole(), context_.arena.copy(clauses), else_block(item.children));
}

const Stmt* Lowering::try_statement(const Item& item) {
  const Items clauses = item.children.subspan(1);
  const auto handlers = std::ranges::count(clauses, Symbol::kExcept, &Item::symbol);
  const Item& last = item.children.back();
  const bool has_finally = code(last.begin, last.end).starts_with("finally");
  return make<Try>(whole(), block(item.children[0]),
                   each(clauses.first(static_cast<std::size_t>(handlers)), &Lowering::handler),
                   else_block(clauses), has_finally ? block(last.children[0]) : Block());
}

Try::Handler Lowering::handler(const Item& item) {
  Try::Handler lowered{.offset = span(item).begin, .body = block(item.children.back())};
  Items types = item.children.first(item.children.size() - 1);
  if (types.size() > 1 && follows_as(types.back())) {
    lowered.name = text(types.back());
    types = types.first(types.size() - 1);
  }
  // The star of `except*` leads the first type, and does not unpack it.
  if (types.size() == 1) {
    lowered.type = expression(types[0]);
  } else if (!types.empty()) {
    lowered.type = make<Display>(span({.begin = types[0].begin, .end = types.back().end}),
                                 Container::kTuple, each(types, &Lowering::expression));
  }
  return lowered;
}

const Stmt* Lowering::with_statement(const Item& item) {
  std::vector<With::Item> items;
  const auto add = [&](const Item& value) {
    if (follows_as(value) && !items.empty()) {
      items.back().target = expression(value);
    } else {
      items.push_back({expression(value), nullptr});
    }
  };
  const Items listed = item.children[0].children;
  for (const Item& entry : listed) {
    // Parentheses around all the items do not make a tuple.
    const Item& value = entry.children[0];
    if (listed.size() == 1 && value.symbol == Symbol::kTuple && !value.children.empty()) {
      std::ranges::for_each(value.children, add);
    } else {
      add(value);
    }
  }
  return make<With>(whole(), context_.arena.copy(items), block(item.children[1]));
}

const Stmt* Lowering::import_statement(const Item& item) {
  std::optional<std::string_view> from;
  int level = 0;
  Items names = item.children;
  if (item.symbol == Symbol::kImportFrom) {
    Items module = names.first(1);
    if (module[0].symbol == Symbol::kRelativeImport) {
      const Item& dots = module[0].children[0];
      level = static_cast<int>(std::ranges::count(code(dots.begin, dots.end), '.'));
      module = module[0].children.subspan(1);
    }
    from = module.empty() ? "" : name(module[0]);
    names = names.subspan(1);
  }
  return make<Import>(whole(), from, level, each(names, &Lowering::alias));
}

Import::Alias Lowering::alias(const Item& item) {
  if (item.symbol != Symbol::kAliasedImport) return {name(item), {}};
  return {name(item.children[0]), text(item.children[1])};
}

// A name, dotted or not, without any spaces around its dots.
std::string_view Lowering::name(const Item& item) {
  if (text(item).find_first_of(" \t\f\n") == std::string_view::npos) return text(item);
  std::string joined;
  for (const Item& part : item.children)
    joined.append(joined.empty() ? "" : ".").append(text(part));
  return context_.arena.copy(std::string_view(joined));
}

const Expr* Lowering::decorator(const Item& item) { return expression(item.children[0]); }

const Stmt* Lowering::definition(const Item& item, Exprs decorators) {
  const Items parts = item.children;
  if (item.symbol == Symbol::kClass) {
    if (context_.parses_blocks) block(parts.back());
    const Tokenizer after_name(excerpt_.text.substr(extent(parts[0]).end));
    const bool has_bases = parts[1].symbol == Symbol::kArguments;
    return make<ClassDef>(whole(), decorators, text(parts[0]),
                          has_bases ? arguments(parts[1]) : std::span<const Argument>(),
                          after_name.peek().text == "[");
  }

  Function function{.name = text(parts[0]),
                    .offset = span(item).begin,
                    .parameters = parameters(parts[1].children),
                    .returns = parts[2].symbol == Symbol::kType ? expression(parts[2]) : nullptr,
                    .is_async = token_at(item.begin) == "async"};
  const bool outer_has_yield = std::exchange(context_.has_yield, false);
  function.body = block(parts.back());
  function.is_generator = std::exchange(context_.has_yield, outer_has_yield);
  return make<FunctionDef>(whole(), decorators, function);
}

}  // namespace reprlint::syntax
