// One pass over the instructions keeps a stack of places instead of values. A variable then stands
// for everything that is assigned to it anywhere, so the order of assignments need not be known.

#include "runtime/native/python/sites.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/native/catalog/catalog.h"

namespace reprlint::native {
namespace {

using Root = Place::Root;
using Kind = Site::Kind;
using Stack = std::vector<Place>;

constexpr size_t kLongestPath = 6;
constexpr size_t kMostAliases = 8;
constexpr int kDeepestAlias = 4;

Place extended(Place place, Place::Step step) {
  const bool can_follow = (place.root == Root::kLocal || place.root == Root::kGlobal) &&
                          !place.is_result && place.path.size() < kLongestPath;
  if (!can_follow && (place.root != Root::kNew || !place.path.empty())) place = {};
  place.path.push_back(step);  // kept even so, since it may be the name of a method
  return place;
}

PyObject* last_name(const Place& place) {
  if (place.is_result) return nullptr;
  if (place.path.empty()) return place.root == Root::kGlobal ? place.object : nullptr;
  return place.path.back().is_item ? nullptr : place.path.back().key;
}

class Reader {
 public:
  Reader(PyCodeObject* code, const Bytecode& bytecode) : code_(code), bytecode_(bytecode) {
    for (const TryRange& range : bytecode.ranges) {
      arriving_[range.target] =
          Stack(static_cast<size_t>(range.depth) + (range.saves_offset ? 2 : 1));
    }
  }

  std::vector<Site> read() {
    for (const Instruction& instruction : bytecode_.instructions) {
      at_ = &instruction;
      arrive();
      step();
    }
    std::vector<Site> sites;
    for (const Site& site : found_) {
      std::vector<Place> places;
      if (site.kind == Kind::kCell) places.push_back(site.place);
      if (site.kind != Kind::kCell) add_aliases(site.place, kDeepestAlias, places);
      for (Place& place : places) add_once(sites, site, std::move(place));
    }
    return sites;
  }

 private:
  static void merge(Stack& into, const Stack& other) {
    for (size_t at = 0; at < into.size(); ++at) {
      if (at >= other.size() || into[at] != other[at]) into[at] = {};
    }
  }

  // Takes in the jumps that lead here, or to bookkeeping just before.
  void arrive() {
    while (!arriving_.empty() && arriving_.begin()->first <= at_->offset) {
      Stack other = std::move(arriving_.extract(arriving_.begin()).mapped());
      if (std::exchange(falls_through_, true)) merge(other, stack_);
      stack_ = std::move(other);
    }
    if (!std::exchange(falls_through_, true)) stack_.clear();
  }

  Place peek(int depth) const {
    const auto index = std::ssize(stack_) - 1 - depth;
    return index >= 0 ? stack_[static_cast<size_t>(index)] : Place();
  }

  static void resize(Stack& stack, int effect) {
    stack.resize(static_cast<size_t>(std::max<std::ptrdiff_t>(std::ssize(stack) + effect, 0)));
  }

  void leave(Place result) {
    resize(stack_, at_->effect);
    if (!stack_.empty()) stack_.back() = std::move(result);
  }

  void note(Kind kind, Place place, PyObject* name = nullptr, const Place& value = {}) {
    const int loop = bytecode_.loop_around(at_->offset);
    found_.push_back({kind, std::move(place), name,
                      value.root == Root::kConstant ? value.object : nullptr,
                      loop >= 0 ? loop : at_->next});
  }

  void step() {
    switch (at_->op) {
      case Op::kLoadConstant:
        return leave({.root = Root::kConstant, .object = at_->object});
      case Op::kLoadLocal:
        return leave({.root = Root::kLocal, .local = at_->argument});
      case Op::kLoadGlobal:
        return leave({.root = Root::kGlobal, .object = at_->object});
      case Op::kLoadAttribute:
        return leave(extended(peek(0), {at_->object}));
      case Op::kLoadSuperAttribute:
        return leave(extended({.root = Root::kLocal, .through_super = true}, {at_->object}));
      case Op::kLoadItem:
        return leave(peek(0).root == Root::kConstant && peek(0).object != nullptr
                         ? extended(peek(1), {peek(0).object, /*is_item=*/true})
                         : Place());
      case Op::kLoadNothing:
        return leave({.root = Root::kNothing});
      case Op::kBuild:
      case Op::kMakeFunction:
        return leave({.root = Root::kNew});
      case Op::kCopy:
        return leave(peek(at_->argument - 1));
      case Op::kUpdate:
        note(Kind::kUpdate, peek(1));
        return leave(peek(1).root == Root::kConstant ? Place() : peek(1));
      case Op::kCall:
        return leave(call());
      case Op::kIterate:
        note(Kind::kDraw, peek(0));
        // Those that extend a display leave it where it is.
        if (at_->effect == -1 && peek(1).root == Root::kNew) return resize(stack_, -1);
        resize(stack_, -1);
        return resize(stack_, at_->effect + 1);
      case Op::kOther:
      case Op::kEnterHandler:
      case Op::kMatchException:
      case Op::kCallExit:
        if (at_->effect > 0 && !stack_.empty()) stack_.back() = {};
        return leave({});
      default:
        step_without_result();
        return resize(stack_, at_->effect);
    }
  }

  void step_without_result() {
    switch (at_->op) {
      case Op::kSwap:
        if (at_->argument <= std::ssize(stack_)) {
          std::swap(stack_.back(), *(stack_.end() - at_->argument));
        }
        break;
      case Op::kStoreLocal:
        assigned_.emplace(at_->argument, peek(0));
        if (is_free(at_->argument))
          note(Kind::kCell, {.root = Root::kLocal, .local = at_->argument});
        break;
      case Op::kStoreGlobal:
        note(Kind::kGlobal, {.root = Root::kGlobal}, at_->object,
             at_->effect < 0 ? peek(0) : Place());
        break;
      case Op::kStoreAttribute:
        note(Kind::kAttribute, peek(0), at_->object, at_->effect < -1 ? peek(1) : Place());
        break;
      case Op::kStoreItem:
        note(Kind::kItem, peek(at_->argument));
        break;
      case Op::kJump:
      case Op::kBranch:
        jump();
        break;
      case Op::kReturn:
        // Whoever asked for the iterator is about to draw from it.
        if (view_of(code_->co_name) == "__iter__" && !peek(0).path.empty())
          note(Kind::kDraw, peek(0));
        [[fallthrough]];
      case Op::kRaise:
      case Op::kReraise:
        falls_through_ = false;
        break;
      default:
        break;
    }
  }

  void jump() {
    falls_through_ = at_->op == Op::kBranch;
    if (at_->target <= at_->offset) return;
    Stack stack = stack_;
    resize(stack, at_->jump_effect);
    const auto [known, added] = arriving_.try_emplace(at_->target, stack);
    if (!added) merge(known->second, stack);
  }

  Place call() {
    const int count = at_->argument;
    const bool slot_is_first = peek(count + 1).root == Root::kNothing;
    Place callee = peek(slot_is_first ? count : count + 1);
    // A comprehension is called with its iterable in the slot.
    if (callee.root == Root::kNew && callee.path.empty() && count == 0) note(Kind::kDraw, peek(0));

    PyObject* const name = last_name(callee);
    const std::string_view word = view_of(name);
    Place receiver = callee;
    if (!receiver.path.empty()) receiver.path.pop_back();
    const bool is_method = !callee.path.empty();
    if (is_method && catalog::has(catalog::kChangingMethods, word))
      note(Kind::kMethod, receiver, name);
    if (is_method && catalog::has(catalog::kStreamMethods, word))
      note(Kind::kStream, receiver, name);
    if (count > 0 && catalog::has(catalog::kChangingFunctions, word))
      note(Kind::kFunction, peek(count - 1));
    if (catalog::has(catalog::kConsumers, word)) {
      for (int depth = 0; depth < count; ++depth) note(Kind::kDraw, peek(depth));
    }

    if (!is_method && word == "super") return {.root = Root::kLocal, .through_super = true};
    if (!is_method && word == "iter" && count == 1) return peek(0);
    if (!is_method && word == "vars" && count == 1) return extended(peek(0), {names().dict});
    if (catalog::has(catalog::kMakers, word)) return {.root = Root::kNew};
    if (callee.is_result || callee.root == Root::kNew) return {};
    callee.is_result = true;
    return callee;
  }

  bool is_free(int local) const { return local >= code_->co_nlocalsplus - code_->co_nfreevars; }

  // What a variable holds when the frame starts. `*args` and `**kwargs` are made for the call.
  void add_initial_value(const Place& place, std::vector<Place>& places) const {
    const int named = code_->co_argcount + code_->co_kwonlyargcount;
    const int starred = ((code_->co_flags & CO_VARARGS) != 0 ? 1 : 0) +
                        ((code_->co_flags & CO_VARKEYWORDS) != 0 ? 1 : 0);
    const bool is_part_of_starred = place.local < named + starred && !place.path.empty();
    if (place.local < named || is_free(place.local) || is_part_of_starred) places.push_back(place);
  }

  // Adds the places that `place` may be, with no variable left but arguments and free ones.
  void add_aliases(const Place& place, int depth, std::vector<Place>& places) const {
    if (place.root == Root::kNew && !place.path.empty()) return places.push_back({});
    if (place.root == Root::kNew || place.root == Root::kConstant) return;
    if (place.root != Root::kLocal) return places.push_back(place);
    if (depth == 0 || places.size() > kMostAliases) return places.push_back({});
    add_initial_value(place, places);
    for (auto [at, end] = assigned_.equal_range(place.local); at != end; ++at) {
      Place alias = at->second;
      if (alias == Place{.root = Root::kLocal, .local = place.local}) continue;
      if (alias.root == Root::kConstant) continue;
      for (const Place::Step& step : place.path) alias = extended(std::move(alias), step);
      if (place.is_result && (alias.is_result || alias.root == Root::kNew)) alias = {};
      alias.is_result = alias.is_result || place.is_result;
      alias.through_super = alias.through_super || place.through_super;
      add_aliases(alias, depth - 1, places);
    }
  }

  static void add_once(std::vector<Site>& sites, Site site, Place place) {
    // These are far more often strings, numbers and lists than anything that they would change.
    const bool needs_object =
        site.kind == Kind::kDraw || site.kind == Kind::kUpdate || site.kind == Kind::kStream;
    if (needs_object && (place.root == Root::kUnknown || place.is_result)) return;
    site.place = place.root == Root::kUnknown ? Place() : std::move(place);
    const auto same = std::ranges::find_if(sites, [&site](const Site& known) {
      return known.kind == site.kind && known.name == site.name &&
             known.constant == site.constant && known.place == site.place;
    });
    if (same == sites.end()) return sites.push_back(std::move(site));
    same->passed_at = std::min(same->passed_at, site.passed_at);
  }

  PyCodeObject* code_;
  const Bytecode& bytecode_;
  const Instruction* at_ = nullptr;
  Stack stack_;
  bool falls_through_ = true;
  std::map<int, Stack> arriving_;
  std::multimap<int, Place> assigned_;
  std::vector<Site> found_;
};

}  // namespace

std::vector<Site> sites_of(PyCodeObject* code, const Bytecode& bytecode) {
  return Reader(code, bytecode).read();
}

}  // namespace reprlint::native
