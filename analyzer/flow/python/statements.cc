#include "analyzer/flow/python/statements.h"

#include <algorithm>

#include "analyzer/flow/evidence/assumptions.h"
#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/exceptions.h"
#include "analyzer/flow/python/expressions.h"
#include "analyzer/flow/python/formatting.h"
#include "analyzer/flow/python/iteration.h"
#include "analyzer/flow/python/modules.h"
#include "analyzer/flow/python/variables.h"
#include "analyzer/flow/state/junction.h"

namespace reprlint::flow {
namespace {

// A loop whose test stays true this often is taken to end somehow.
constexpr int kMaxRounds = 8;

void execute_augmented(Machine& m, const syntax::AugmentedAssign& statement) {
  const Value current = evaluate(m, *statement.target);
  const Value operand = evaluate(m, *statement.value);
  m.accumulations += exactly<Int>(operand) ? 0 : 1;
  auto* list = as<Collection>(current);
  if (list != nullptr && list->container == Container::kList && statement.op == "+") {
    return extend(m, *list, iterate(m, operand));
  }
  const Value result = apply_operator(m, statement.op, current, operand);
  const std::size_t changes = m.events.changes.size();
  assign(m, *statement.target, result);
  if (m.events.changes.size() == changes + 1) m.events.changes.back().form = Change::Form::kAdjust;
}

void execute_delete(Machine& m, const syntax::Delete& statement) {
  for (const syntax::Expr* target : statement.targets) {
    if (target->kind != syntax::ExprKind::kName) assign(m, *target, Unset());
  }
}

void execute_assert(Machine& m, const syntax::Assert& statement) {
  Junction junction(m);
  const Split paths = split(m, *statement.test);
  // An assertion that may hold is taken to.
  junction.run(paths.yes ? paths.yes : paths.no, [&] {
    if (!paths.yes && statement.message != nullptr) evaluate(m, *statement.message);
    return paths.yes ? Value() : m.raise("AssertionError");
  });
  junction.merge();
}

void execute_if(Machine& m, const syntax::If& statement) {
  Junction junction(m);
  for (const auto& clause : statement.clauses) {
    const Split paths = split(m, *clause.test);
    junction.run(paths.yes, [&] { return execute(m, clause.body); });
    if (paths.no) m.resume(*paths.no);
  }
  junction.arrive(execute(m, statement.otherwise));
  junction.merge();
}

void run_round(Machine& m, syntax::Block body) {
  Junction next(m);
  next.arrive(execute(m, body));
  next.receive(Exit::Kind::kContinue);
  next.merge();
}

// Ends a loop. If nothing left it early, it visited all of `data`.
void finish_loop(Machine& m, Junction& end, syntax::Block otherwise, const Origin& data,
                 syntax::Span header) {
  const bool may_stop_early =
      std::ranges::any_of(std::span(m.exits).subspan(end.first_exit()),
                          [](const Exit& exit) { return exit.kind != Exit::Kind::kRaise; });
  if (data.is_data() && !may_stop_early) {
    m.frame->at = header;
    if (m.frame->yielded != nullptr) {
      m.frame->yields_grow_with = data;
    } else {
      note_visit(m, data);
    }
  }
  end.arrive(execute(m, otherwise));
  end.receive(Exit::Kind::kBreak);
  end.merge();
}

void execute_for(Machine& m, const syntax::For& loop) {
  const Value iterable = evaluate(m, *loop.iterable);
  m.frame->at = loop.iterable->span;
  const Items& items = iterate(m, iterable);
  if (!m.is_live()) return;
  Junction end(m);
  for_each(m, items, [&](const Value& element) {
    assign(m, *loop.target, element);
    run_round(m, loop.body);
  });
  finish_loop(m, end, loop.otherwise, items.grows_with, loop.iterable->span);
}

void execute_while(Machine& m, const syntax::While& loop) {
  Junction end(m);
  Junction done(m);
  Origin data;
  for (int round = 0; round < kMaxRounds && m.is_live(); ++round) {
    // `while i < len(rows)` visits the rows; it sets no limit on them.
    const std::size_t limits = m.notes.sizes_compared.size();
    const Value test = evaluate(m, *loop.test);
    m.notes.sizes_compared.resize(limits);
    const Doubt before = m.doubt();
    const Split paths = split(m, test);
    done.run(paths.no, [] { return Value(); });
    if (!paths.yes) break;
    m.resume(*paths.yes);
    const int accumulations = m.accumulations;
    run_round(m, loop.body);
    // One that gathers nothing as it goes is a search, and likely a short one.
    if (paths.no && m.accumulations > accumulations && !assume::loop_is_short(m, loop)) {
      const Origin origin = origin_of(test);
      data = origin.relation == Origin::Relation::kLength ? origin : origin.derived();
    }
    if (m.doubt() != before) break;
  }
  done.arrive();
  done.merge();
  finish_loop(m, end, loop.otherwise, data, loop.test->span);
}

Value matches(Machine& m, const Value& subject, const syntax::Match::Case& option) {
  if (option.is_irrefutable) return true;
  if (option.values.empty()) return m.heap.unknown(origin_of(subject).derived());
  ItemsBuilder values(m, Container::kTuple);
  for (const syntax::Expr* value : option.values) values.add(evaluate(m, *value));
  return contains(m, values.finish(), subject);
}

void execute_match(Machine& m, const syntax::Match& statement) {
  const Value subject = evaluate(m, *statement.subject);
  if (!m.is_live()) return;
  Junction end(m);
  for (const auto& option : statement.cases) {
    Junction next(m);
    Split paths = split(m, matches(m, subject, option));
    next.run(paths.no, [] { return Value(); });
    end.run(paths.yes, [&] {
      for (const Text name : option.captures) {
        const Origin origin = origin_of(subject).derived();
        write_variable(m, name, option.is_irrefutable ? subject : m.heap.unknown(origin));
      }
      if (option.guard != nullptr) {
        const Split guard = split(m, *option.guard);
        next.run(guard.no, [] { return Value(); });
        if (guard.yes) m.resume(*guard.yes);
      }
      return execute(m, option.body);
    });
    if (const auto rest = next.merge_aside()) m.resume(*rest);
  }
  end.arrive();
  end.merge();
}

void execute_assign(Machine& m, const syntax::Assign& statement) {
  if (statement.value == nullptr) return;
  const Value value = evaluate(m, *statement.value);
  for (const syntax::Expr* target : statement.targets) assign(m, *target, value);
}

void execute_return(Machine& m, const syntax::Return& statement) {
  Value value = statement.value ? evaluate(m, *statement.value) : None();
  // `return self.token` makes text of it, where the function is one that must give text.
  if (!quotes_of(value).empty() && (m.frame->name == "__repr__" || m.frame->name == "__str__"))
    value = interpolate(m, value, 's', false);
  m.leave(Exit::Kind::kReturn, value);
}

void execute_def(Machine& m, const syntax::FunctionDef& def) {
  write_variable(m, def.function.name, decorate(m, def.decorators, make_closure(m, def.function)));
}

void dispatch(Machine& m, const syntax::Stmt& statement) {
  using enum syntax::StmtKind;
  switch (statement.kind) {
    case kPass:
      return;
    case kUnknown:
      return m.lose_track();
    case kBreak:
      return m.leave(Exit::Kind::kBreak);
    case kContinue:
      return m.leave(Exit::Kind::kContinue);
    case kExpression:
      evaluate(m, *statement.as<syntax::ExpressionStatement>()->value);
      return;
    case kAssign:
      return execute_assign(m, *statement.as<syntax::Assign>());
    case kAugmentedAssign:
      return execute_augmented(m, *statement.as<syntax::AugmentedAssign>());
    case kDelete:
      return execute_delete(m, *statement.as<syntax::Delete>());
    case kReturn:
      return execute_return(m, *statement.as<syntax::Return>());
    case kRaise:
      return execute_raise(m, *statement.as<syntax::Raise>());
    case kAssert:
      return execute_assert(m, *statement.as<syntax::Assert>());
    case kIf:
      return execute_if(m, *statement.as<syntax::If>());
    case kFor:
      return execute_for(m, *statement.as<syntax::For>());
    case kWhile:
      return execute_while(m, *statement.as<syntax::While>());
    case kTry:
      return execute_try(m, *statement.as<syntax::Try>());
    case kWith:
      return execute_with(m, *statement.as<syntax::With>());
    case kMatch:
      return execute_match(m, *statement.as<syntax::Match>());
    case kImport:
      return execute_import(m, *statement.as<syntax::Import>());
    case kGlobal:
      return declare(m, *statement.as<syntax::Global>());
    case kFunctionDef:
      return execute_def(m, *statement.as<syntax::FunctionDef>());
    case kClassDef:
      return write_variable(m, statement.as<syntax::ClassDef>()->name, m.heap.unknown());
  }
}

}  // namespace

Value execute(Machine& m, syntax::Block block) {
  for (const syntax::Stmt* statement : block) {
    if (!m.is_live()) break;
    const Machine::Step step(m);
    m.frame->at = statement->span;
    dispatch(m, *statement);
  }
  return {};
}

}  // namespace reprlint::flow
