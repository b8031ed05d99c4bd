// Runs one step twice under one guard, and tells where it stored, locked or was stopped.

#include "runtime/native/audit/trial.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/native/entry.h"
#include "runtime/native/guard/guard.h"
#include "runtime/native/python/fields.h"
#include "runtime/native/types/naming.h"

namespace reprlint::native {
namespace {

// Deep enough that a long chain, whose real repr ends, is not taken for a recursion.
constexpr int kTrialDepth = 600;
constexpr size_t kMostStores = 64;

// A list of (file, line, function, id of the first argument), outermost first.
Ref trail_of(const Watch& watch) {
  Ref trail(PyList_New(0));
  watch.any_caller([&trail](Frame* frame) {
    const PyCodeObject* code = compat::code_of(frame);
    const Ref step(Py_BuildValue("OiON", code->co_filename, compat::line_of(frame), code->co_name,
                                 PyLong_FromVoidPtr(argument_of(frame, 0))));
    return !trail || !step || PyList_Insert(trail.get(), 0, step.get()) != 0;
  });
  return trail;
}

// Equal for a container whose memos were only computed again.
size_t digest_of(PyObject* container) {
  auto digest = static_cast<size_t>(builtin_length(container));
  for_each_part(container, [&digest](PyObject* part) {
    digest += is_scalar(part)
                  ? static_cast<size_t>(PyObject_Hash(part))
                  : std::hash<void*>()(Py_TYPE(part)) + static_cast<size_t>(builtin_length(part));
  });
  return digest;
}

class Trial final : public Observer {
 public:
  void notice(const Watch& watch, Sight sight, PyObject* subject) override {
    if (sight == Sight::kStore) {
      if (stores_.size() == kMostStores && !stores_.contains(subject)) return;
      const auto [at, is_new] = stores_.try_emplace(subject);
      if (is_new) at->second.digest = digest_of(subject);
      // A loop may store a million times.
      if (!at->second.trail) at->second.trail = trail_of(watch);
    } else if (sight == Sight::kStop) {
      add("stop", trail_of(watch));
    } else if (!std::exchange(has_locked_, true)) {
      const bool is_reentrant = last_part(Py_TYPE(subject)->tp_name) == "RLock";
      add(is_reentrant ? "reentrant lock" : "lock", trail_of(watch));
    }
  }

  // A memo is filled by the first round. What the second changes again, a caller can see.
  void end_round(const char* word) {
    const Overlay& overlay = watches().find(PyThreadState_Get())->overlay;
    for (auto& [subject, store] : stores_) {
      PyObject* twin = overlay.twin_of(subject);
      if (twin == nullptr) twin = overlay.slots_of(subject);
      const size_t digest = twin != nullptr ? digest_of(twin) : store.digest;
      if (std::exchange(store.digest, digest) != digest) add(word, store.trail);
      store.trail = Ref();
    }
  }

  PyObject* sights() const { return sights_.get(); }

 private:
  struct Store {
    size_t digest = 0;
    Ref trail;
  };

  void add(const char* word, const Ref& trail) {
    const Ref sight(trail ? Py_BuildValue("sO", word, trail.get()) : nullptr);
    if (!sights_ || !sight || PyList_Append(sights_.get(), sight.get()) != 0) PyErr_Clear();
  }

  std::map<const PyObject*, Store> stores_;  // the overlay keeps each key alive
  bool has_locked_ = false;
  Ref sights_{PyList_New(0)};
};

// The task. It gives what the first round gave or raised.
PyObject* run_rounds(PyObject* object, PyObject* rounds) {
  const Watch& watch = *watches().find(PyThreadState_Get());
  auto& trial = static_cast<Trial&>(*watch.task.observer);
  PyObject* first = nullptr;
  for (PyObject* round : items_of(rounds)) {
    PyObject* result = checked_call(round, object);
    if (result == nullptr && !watch.stopped && PyErr_ExceptionMatches(PyExc_Exception) != 0) {
      result = compat::take_error();
    }
    if (result == nullptr) {
      Py_XDECREF(first);
      return nullptr;
    }
    trial.end_round(first == nullptr ? "store" : "change");
    Py_XDECREF(first == nullptr ? std::exchange(first, result) : result);
  }
  return first;
}

}  // namespace

PyObject* try_out(PyObject* /*module*/, PyObject* arguments) {
  PyObject* object = nullptr;
  PyObject* rounds = nullptr;
  if (PyArg_ParseTuple(arguments, "OO!", &object, &PyTuple_Type, &rounds) == 0) return nullptr;
  return enter([=] {
    Trial trial;
    Task task{run_rounds, object, rounds, full_budget(), /*is_always_checked=*/true, &trial};
    task.budget.depth = kTrialDepth;
    const Attempt attempt = run_guarded(task);
    const Why why = attempt.trouble ? attempt.trouble->stopped : Why();
    return Py_BuildValue("ONNO", attempt.value ? attempt.value.get() : Py_None,
                         to_str(word_for(why.reason)), to_str(why.detail), trial.sights());
  });
}

}  // namespace reprlint::native
