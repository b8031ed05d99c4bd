#include "analyzer/flow/python/exceptions.h"

#include <algorithm>
#include <utility>

#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/calls.h"
#include "analyzer/flow/python/conditions.h"
#include "analyzer/flow/python/expressions.h"
#include "analyzer/flow/python/statements.h"
#include "analyzer/flow/python/variables.h"
#include "analyzer/flow/state/junction.h"

namespace reprlint::flow {
namespace {

bool catches(Machine& m, const Value& type, const Value& raised, int depth_left = 2) {
  if (const auto* several = as<Collection>(type); several != nullptr && depth_left > 0) {
    return std::ranges::any_of(several->items().known, [&](const Item& item) {
      return catches(m, item.value, raised, depth_left - 1);
    });
  }
  const auto* caught = as<const model::Class>(type);
  const auto* cls = as<const model::Class>(raised);
  if (caught == nullptr) return false;
  const bool is_known = cls != nullptr && !cls->has_unknown_members();
  return cls == caught || (is_known ? *cls : m.builtin_class("Exception")).derives_from(*caught);
}

void note_catch(Machine& m, const Exit& exit) {
  if (m.raises(exit, "RecursionError")) m.store.set(m.recursion_catcher, Int{m.frame->depth});
}

// Merges the exits that leave in the same way, so that what handles them runs once for each way.
std::vector<Exit> merge_alike(Machine& m, std::vector<Exit> exits) {
  std::vector<Exit> merged;
  while (!exits.empty()) {
    Exit first = exits.front();
    m.resume(first.path);
    Junction junction(m);
    Value value;
    std::erase_if(exits, [&](const Exit& exit) {
      if (exit.kind != first.kind) return false;
      if (exit.kind == Exit::Kind::kRaise && exit.value != first.value) return false;
      junction.run(exit.path, [] { return Value(); });
      value = m.heap.join(value, exit.value, exit.path.doubt.guesses == 0);
      return true;
    });
    merged.push_back({first.kind, value, *junction.merge_aside(), first.mark});
  }
  return merged;
}

Value run_handler(Machine& m, const syntax::Try::Handler& handler, const Value& raised) {
  const auto* cls = as<const model::Class>(raised);
  if (!handler.name.empty()) {
    write_variable(m, handler.name, cls ? Value(m.make_instance(*cls, true)) : m.heap.unknown());
  }
  const Value outer = std::exchange(m.frame->handling, raised);
  execute(m, handler.body);
  m.frame->handling = outer;
  return {};
}

void run_with_handlers(Machine& m, const syntax::Try& statement) {
  Junction end(m);
  const int opaque_operations = m.opaque_operations;
  const int opaque_lookups = m.opaque_lookups;
  execute(m, statement.body);
  const bool may_raise_unseen = m.opaque_operations != opaque_operations;
  const bool sees_lookups =
      m.subject != nullptr && m.definitions_open == 0 && m.opaque_lookups == opaque_lookups;
  const auto is_raise = [](const Exit& exit) { return exit.kind == Exit::Kind::kRaise; };
  std::vector<Exit> raised = m.take_exits(end.first_exit(), is_raise);
  end.arrive(execute(m, statement.otherwise));

  raised = merge_alike(m, std::move(raised));
  for (const syntax::Try::Handler& handler : statement.handlers) {
    if (raised.empty() && !may_raise_unseen) break;
    const Path unseen = end.branch(m.is_subject_built());
    m.resume(unseen);
    const Value type =
        handler.type ? evaluate(m, *handler.type) : &m.builtin_class("BaseException");
    m.abandon();
    const std::size_t caught = std::erase_if(raised, [&](const Exit& exit) {
      if (!catches(m, type, exit.value)) return false;
      end.run(exit.path, [&] {
        note_catch(m, exit);
        return run_handler(m, handler, exit.value);
      });
      return true;
    });
    if (caught > 0 || !may_raise_unseen) continue;
    // Only what the handler does is of interest: an exception is taken to be the exception.
    const std::size_t exits = m.exits.size();
    m.resume(unseen);
    if (sees_lookups && type == Value(&m.builtin_class("AttributeError"))) m.lose_track();
    run_handler(m, handler, as<const model::Class>(type) ? type : m.heap.unknown());
    m.exits.resize(exits);
    end.arrive();
  }
  m.exits.insert(m.exits.end(), raised.begin(), raised.end());
  end.merge();
}

// Runs `body`, then `clean_up` once for each way out of it. That is given the exit, or null for the
// ordinary way, and the exit goes on if the path is still live afterwards.
template <typename Body, typename CleanUp>
void run_with_clean_up(Machine& m, Junction& end, Body body, CleanUp clean_up) {
  body();
  std::vector<Exit> exits = m.take_exits(end.first_exit(), [](const Exit&) { return true; });
  if (m.is_live()) clean_up(nullptr);
  end.arrive();
  for (Exit& exit : merge_alike(m, std::move(exits))) {
    m.resume(exit.path);
    clean_up(&exit);
    exit.path = m.path();
    if (m.is_live()) m.exits.push_back(exit);
    m.abandon();
  }
  end.merge();
}

void run_with_items(Machine& m, std::span<const syntax::With::Item> items, syntax::Block body) {
  if (items.empty()) return static_cast<void>(execute(m, body));
  const Machine::Step step(m);
  const syntax::With::Item& item = items.front();
  const Value context = evaluate(m, *item.context);
  m.frame->at = item.context->span;
  const Value entered = call_method(m, context, "__enter__");
  if (item.target != nullptr) assign(m, *item.target, entered);
  if (!m.is_live()) return;
  Junction end(m);
  const auto leave = [&](const Exit* exit) {
    const bool is_raise = exit != nullptr && exit->kind == Exit::Kind::kRaise;
    const Value type = is_raise ? exit->value : None();
    const Value detail = is_raise ? Value(m.heap.unknown()) : None();
    m.frame->at = item.context->span;
    const Value result = call_method(m, context, "__exit__", {type, detail, detail});
    if (!is_raise || truth_of(m, result) != Value(true)) return;
    note_catch(m, *exit);
    end.arrive();
  };
  run_with_clean_up(m, end, [&] { run_with_items(m, items.subspan(1), body); }, leave);
}

}  // namespace

void execute_raise(Machine& m, const syntax::Raise& statement) {
  Value raised = statement.exception ? evaluate(m, *statement.exception) : m.frame->handling;
  // `raise self.error(name)`, where that field has a default.
  if (const auto* unknown = as<Unknown>(raised)) raised = unknown->likely;
  if (const auto* instance = as<Instance>(raised)) raised = instance->cls;
  m.frame->at = statement.span;
  m.leave(Exit::Kind::kRaise, as<const model::Class>(raised) ? raised : Value());
}

void execute_try(Machine& m, const syntax::Try& statement) {
  if (statement.finally.empty()) return run_with_handlers(m, statement);
  Junction end(m);
  run_with_clean_up(
      m, end, [&] { run_with_handlers(m, statement); },
      [&](const Exit*) { execute(m, statement.finally); });
}

void execute_with(Machine& m, const syntax::With& statement) {
  run_with_items(m, statement.items, statement.body);
}

}  // namespace reprlint::flow
