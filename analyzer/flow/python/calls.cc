#include "analyzer/flow/python/calls.h"

#include <algorithm>
#include <utility>

#include "analyzer/flow/evidence/emit.h"
#include "analyzer/flow/evidence/reach.h"
#include "analyzer/flow/evidence/recursion.h"
#include "analyzer/flow/python/attributes.h"
#include "analyzer/flow/python/collaborators.h"
#include "analyzer/flow/python/collections.h"
#include "analyzer/flow/python/construction.h"
#include "analyzer/flow/python/definitions.h"
#include "analyzer/flow/python/externals.h"
#include "analyzer/flow/python/methods.h"
#include "analyzer/flow/python/statements.h"
#include "analyzer/flow/state/junction.h"
#include "analyzer/model/names.h"
#include "common/support/text.h"

namespace reprlint::flow {
namespace {

Value collect_positional(Machine& m, const Arguments& arguments, std::size_t first) {
  Collection* tuple = m.heap.tuple(arguments.positional.subspan(std::min(first, arguments.size())));
  as<Items>(tuple->contents.value)->rest = arguments.more;
  return tuple;
}

Value collect_keywords(Machine& m, const syntax::Function& function, const Arguments& arguments) {
  ItemsBuilder dict(m, Container::kDict);
  for (const Keyword& keyword : arguments.keywords) {
    if (std::ranges::count(function.parameters, keyword.name, &syntax::Parameter::name) == 0) {
      dict.add(keyword.name, keyword.value);
    }
  }
  dict.add_all({{}, arguments.more});
  return dict.finish();
}

// Arguments that do not fit the parameters are not an error here: some were merely not seen.
void bind_parameters(Machine& m, Frame& frame) {
  const syntax::Function& function = *frame.closure->function;
  const Arguments& arguments = frame.arguments;
  frame.locals.reserve(function.parameters.size() + 4);
  std::size_t position = 0;
  for (const syntax::Parameter& parameter : function.parameters) {
    Value value;
    if (parameter.form == syntax::Parameter::Form::kStar) {
      value = collect_positional(m, arguments, position);
    } else if (parameter.form == syntax::Parameter::Form::kDoubleStar) {
      value = collect_keywords(m, function, arguments);
    } else if (parameter.form == syntax::Parameter::Form::kPositional &&
               position < arguments.size()) {
      value = arguments[position++];
    } else {
      value = arguments.keyword(parameter.name);
    }
    if (!is_set(value) && parameter.default_value != nullptr && !is_set(arguments.more)) {
      value = default_value(m, *frame.closure, *parameter.default_value);
    }
    if (!is_set(value)) value = m.heap.unknown(origin_of(arguments.more).derived());
    annotate(m, value, parameter.annotation, *frame.closure);
    frame.locals.push_back({parameter.name, m.heap.make(Cell{value})});
  }
}

Frame* make_frame(Machine& m, const Closure& closure, const Arguments& arguments) {
  Frame* frame = m.heap.make(Frame(m.heap.memory()));
  frame->closure = &closure;
  frame->site = {closure.site.module};
  frame->owner = closure.owner;
  frame->name = closure.function->name;
  frame->enclosing = closure.enclosing;
  frame->arguments = {m.heap.copy(arguments.positional), m.heap.copy(arguments.keywords),
                      arguments.more};
  if (closure.function->is_generator) frame->yielded = m.heap.collection(Container::kGenerator);
  return frame;
}

// Gives what the function returns by reaching its end. Doubt that outlasts one of its own
// statements lasts to that end, so a path with too much of it need go no further.
Value run_body(Machine& m, syntax::Block body) {
  for (; !body.empty() && m.is_live(); body = body.subspan(1)) {
    if (is_too_doubtful(m) && m.definitions_open == 0) return m.heap.unknown();
    execute(m, body.first(1));
  }
  return None();
}

Value run(Machine& m, Frame& frame) {
  frame.caller = m.frame;
  frame.called_at = m.frame->at;
  frame.depth = m.frame->depth + 1;
  frame.distance = concerns_subject(m, frame) ? 0 : m.frame->distance + 1;
  frame.doubt = m.doubt();
  frame.calls = ++m.calls;
  frame.outer_changes = m.outer_changes;
  frame.links_open = m.links_open;
  frame.reads = m.events.reads.size();
  if (is_reentry(m, frame) || !should_follow(m, frame)) {
    forget_fields(m, frame.arguments);
    return opaque_result(m, frame.arguments);
  }
  bind_parameters(m, frame);

  Junction end(m);
  m.frame = &frame;
  end.arrive(run_body(m, frame.closure->function->body));
  end.receive(Exit::Kind::kReturn);
  m.frame = frame.caller;
  m.frame->at = frame.called_at;
  for (const Local& local : frame.locals) {
    if (local.cell != nullptr && !frame.is_captured) local.cell->use = Cell::Use::kDead;
  }
  return end.merge();
}

// A body that only stands in for one that a subclass or a native base supplies.
bool is_stub(const Closure& closure, bool counts_pass) {
  const syntax::Function& function = *closure.function;
  if (function.body.empty() || function.body.size() > 2) return false;
  return std::ranges::all_of(function.body, [&](const syntax::Stmt* statement) {
    if (statement->kind == syntax::StmtKind::kPass) return counts_pass;
    if (const auto* expression = statement->as<syntax::ExpressionStatement>()) {
      return expression->value->kind == syntax::ExprKind::kLiteral;
    }
    const auto* raise = statement->as<syntax::Raise>();
    const syntax::Expr* raised = raise != nullptr ? raise->exception : nullptr;
    if (raised != nullptr && raised->as<syntax::Call>())
      raised = raised->as<syntax::Call>()->callee;
    return raised != nullptr &&
           model::original_name({closure.site.module}, *raised) == "NotImplementedError";
  });
}

Value call_closure(Machine& m, Closure& closure, const Arguments& arguments) {
  const Instance* self = as<Instance>(arguments[0]);
  const catalog::Call* entry = closure.entry;
  m.notes.runs_subjects_str |= self == m.subject && closure.function->name == "__str__";
  // An entry that only says "harmless" does not hide the subject's inherited hooks and repr.
  const bool is_only_harmless = entry != nullptr && entry->effect == catalog::Effect::kNone &&
                                entry->role == catalog::Role::kNone;
  const bool is_own = self != nullptr && self == m.subject &&
                      (!self->is_built || model::is_dunder(closure.function->name));
  if (entry != nullptr && !(is_only_harmless && is_own)) {
    m.notes.relies_on_construction |= is_only_harmless && self == m.subject && closure.owner;
    return call_described(m, *entry, &closure, arguments);
  }
  if (closure.function->is_async) return opaque_result(m, arguments);
  if (self != nullptr && self->is_built && is_stub(closure, self != m.subject)) {
    m.notes.relies_on_construction |= self == m.subject;
    if (self == m.subject) return opaque_result(m, arguments, self->origin);
    return call_in_subclasses(m, *self, closure.function->name, arguments);
  }
  Frame* frame = make_frame(m, closure, arguments);
  if (!closure.function->is_generator) return run(m, *frame);
  Generator* generator = m.heap.make(Generator{frame});
  if (!closure.is_context_manager) return generator;
  run_generator(m, *generator);
  return m.heap.unknown();
}

Value call_bound(Machine& m, const Bound& bound, const Arguments& arguments) {
  const auto joined = [&]<typename T>(std::span<const T> first, std::span<const T> second) {
    const std::span<T> both = m.heap.array<T>(first.size() + second.size());
    std::ranges::copy(second, std::ranges::copy(first, both.begin()).out);
    return both;
  };
  return call(m, bound.callee,
              {joined(bound.arguments.positional, arguments.positional),
               joined(arguments.keywords, bound.arguments.keywords), arguments.more});
}

// Whether the callee is something that a caller handed to the subject, such as a callback.
bool is_stored_callable(const Unknown& callee) {
  const fields::Field* field = callee.origin.field;
  return callee.origin.relation == Origin::Relation::kIs && field != nullptr &&
         field->holds_argument && field->trait == Trait::kNone && field->classes.empty();
}

Value call_stored(Machine& m, const Unknown& callee, const Arguments& arguments) {
  if (!is_stored_callable(callee)) return call_unseen(m, arguments, callee.origin);
  Unknown* result = opaque_result(m, arguments, callee.origin);
  const bool has_arguments = arguments.size() > 0 || !arguments.keywords.empty();
  note_call(m, {.stored_at = callee.origin.path, .has_arguments = has_arguments, .result = result});
  return result;
}

Value call_unknown(Machine& m, Unknown& callee, const Arguments& arguments) {
  if (callee.is_method_of_several) {
    return follow(
        m, *as<Unknown>(callee.receiver), opaque_result(m, arguments, callee.origin),
        [&](const Value& each) { return call(m, get_attribute(m, each, callee.name), arguments); });
  }
  if (!candidates(m, callee).empty()) {
    return follow(m, callee, opaque_result(m, arguments, callee.origin),
                  [&](const Value& each) { return call(m, each, arguments); });
  }
  const Value described = read_library_member(m, library_type(m, callee), "__call__", &callee);
  if (described != Value(&callee)) return call(m, described, arguments);
  if (is_set(callee.receiver)) return call_opaque_method(m, callee, arguments);
  // What is called on a lone function is a decorator, such as the result of `wraps(f)`.
  if (arguments.size() == 1 && as<Closure>(arguments[0])) return arguments[0];
  const std::vector<Value> chosen = stored_callees(m, callee);
  if (chosen.empty()) return call_stored(m, callee, arguments);
  Junction junction(m);
  const Path branch = junction.branch(/*is_data=*/true);
  for (const Value& each : chosen) junction.run(branch, [&] { return call(m, each, arguments); });
  junction.run(branch, [&] { return call_stored(m, callee, arguments); });
  return junction.merge();
}

}  // namespace

Value call(Machine& m, const Value& callee, const Arguments& arguments) {
  if (!m.is_live()) return {};
  const Machine::Step step(m);
  if (auto* closure = as<Closure>(callee)) {
    const Value result = call_closure(m, *closure, arguments);
    if (!closure->function->is_async) annotate(m, result, closure->function->returns, *closure);
    return result;
  }
  if (const auto* bound = as<Bound>(callee)) return call_bound(m, *bound, arguments);
  if (const auto* cls = as<const model::Class>(callee)) return construct(m, *cls, arguments);
  if (auto* unknown = as<Unknown>(callee)) return call_unknown(m, *unknown, arguments);
  if (const auto* external = as<const model::External>(callee)) {
    return call_external(m, *external, arguments);
  }
  if (auto* instance = as<Instance>(callee)) {
    if (const auto result = call_special(m, *instance, "__call__", arguments)) return *result;
  }
  return is_none(callee) ? m.raise("TypeError") : opaque_result(m, arguments);
}

Value call(Machine& m, const Value& callee, std::initializer_list<Value> arguments) {
  return call(m, callee, Arguments{std::span(arguments)});
}

Value call_method(Machine& m, const Value& receiver, Text name,
                  std::initializer_list<Value> arguments) {
  auto* instance = as<Instance>(receiver);
  if (instance == nullptr) return call(m, get_attribute(m, receiver, name), arguments);
  return call_special(m, *instance, name, arguments).value_or(m.heap.unknown());
}

Closure* make_closure(Machine& m, const syntax::Function& function) {
  Frame* frame = m.frame;
  frame->is_captured = true;
  return m.heap.make(
      Closure{&function, frame->site, frame->owner, frame, m.heap.collection(Container::kDict)});
}

Value run_generator(Machine& m, Generator& generator) {
  if (is_set(generator.yielded)) return generator.yielded;
  generator.yielded = m.heap.items({}, m.heap.unknown());  // in case it iterates over itself
  Frame& frame = *generator.frame;
  const Value result = run(m, frame);
  if (!m.is_live()) return {};
  if (!as<Unknown>(result)) {
    const Items& items = frame.yielded->items();
    generator.yielded = m.heap.items(items.known, items.rest, frame.yields_grow_with);
  }
  return generator.yielded;
}

Unknown* opaque_result(Machine& m, const Arguments& arguments, const Origin& callee) {
  ++m.opaque_operations;
  const auto is_name = [](const Value& v) { return is_identifier(exactly<Text>(v).value_or("")); };
  m.opaque_lookups += std::ranges::any_of(arguments.positional, is_name) ? 1 : 0;
  // What native code says about an instance itself depends on its class more than on its data.
  const auto is_data = [](const Value& v) { return !as<Instance>(v) && origin_of(v).is_data(); };
  const bool is_derived = callee.is_data() || std::ranges::any_of(arguments.positional, is_data);
  return m.heap.unknown(is_derived ? Origin{Origin::Relation::kDerived} : Origin{});
}

Unknown* call_unseen(Machine& m, const Arguments& arguments, const Origin& callee) {
  // `registry.load(name)` will raise for the missing name, so a store after it is never reached.
  if (m.is_subject_built() && m.is_live() &&
      std::ranges::any_of(arguments.positional, quotes_missing_name)) {
    m.store.set(m.has_passed_on_missing_name, true);
  }
  return opaque_result(m, arguments, callee);
}

}  // namespace reprlint::flow
