#include "runtime/native/python/handlers.h"

#include <algorithm>
#include <utility>

namespace reprlint::native {
namespace {

// Whether the store at the front of `rest` puts a constant in an attribute of a variable.
bool sets_flag(const Bytecode& bytecode, std::span<const Instruction> rest) {
  const auto index = static_cast<size_t>(rest.data() - bytecode.instructions.data());
  return index >= 2 && bytecode.instructions[index - 2].op == Op::kLoadConstant &&
         bytecode.instructions[index - 1].op == Op::kLoadLocal;
}

// Runs through one handler, and returns the offset at which it raises the exception again.
std::optional<int> follow_handler(const Bytecode& bytecode, const TryRange& range,
                                  std::vector<int>& exits) {
  bool names_everything = false;
  bool takes_branch = false;
  for (std::span rest = bytecode.from(range.target); !rest.empty();) {
    const Instruction& at = rest.front();
    switch (at.op) {
      case Op::kReraise:
        return at.offset;
      case Op::kCallExit: {
        exits.push_back(range.depth);
        const auto reraise = std::ranges::find(rest, Op::kReraise, &Instruction::op);
        return reraise != rest.end() ? std::optional(reraise->offset) : std::nullopt;
      }
      case Op::kLoadGlobal:
      case Op::kLoadAttribute:
        names_everything = names_everything || view_of(at.object) == "BaseException";
        break;
      case Op::kMatchException:
        if (names_everything) return std::nullopt;
        takes_branch = true;
        break;
      case Op::kBranch:
        if (!std::exchange(takes_branch, false) || at.target <= at.offset) return std::nullopt;
        rest = bytecode.from(at.target);
        continue;
      case Op::kStoreAttribute:
        if (!sets_flag(bytecode, rest)) return std::nullopt;
        break;
      case Op::kOther:  // the tuple in `except (A, B)`
        if (rest.size() < 2 || rest[1].op != Op::kMatchException) return std::nullopt;
        break;
      case Op::kCopy:
      case Op::kDiscard:
      case Op::kEnterHandler:
      case Op::kLoadConstant:
      case Op::kLoadLocal:
      case Op::kStoreLocal:
      case Op::kSwap:
        break;
      default:
        return std::nullopt;
    }
    rest = rest.subspan(1);
  }
  return std::nullopt;
}

// Whether a handler starts with something other than a test of the exception, or a `with`'s exit.
bool takes_anything(std::span<const Instruction> handler) {
  const auto first_step = std::ranges::find_if(handler, [](const Instruction& at) {
    return at.op != Op::kLoadGlobal && at.op != Op::kLoadLocal && at.op != Op::kLoadAttribute &&
           at.op != Op::kLoadConstant && at.op != Op::kOther;
  });
  return first_step == handler.end() ||
         (first_step->op != Op::kMatchException && first_step->op != Op::kCallExit);
}

}  // namespace

std::optional<std::vector<int>> exits_on_the_way_out(const Bytecode& bytecode, int offset) {
  std::vector<int> exits;
  for (size_t met = 0; met <= bytecode.ranges.size(); ++met) {
    const TryRange* range = bytecode.range_at(offset);
    if (range == nullptr) return exits;
    const std::optional<int> raised_again = follow_handler(bytecode, *range, exits);
    if (!raised_again) break;
    offset = *raised_again;
  }
  return std::nullopt;
}

// A handler's own body is covered by a range that starts at the handler, and by any others with
// the same target. The compiler copies a `finally` block for the normal path, on the same lines.
HandlerLines handler_lines(PyCodeObject* code, const Bytecode& bytecode) {
  HandlerLines lines;
  for (const TryRange& opening : bytecode.ranges) {
    const std::span handler = bytecode.from(opening.start);
    if (handler.empty() || handler.front().op != Op::kEnterHandler) continue;
    const bool cleans_up = takes_anything(handler.subspan(1));
    for (const TryRange& range : bytecode.ranges) {
      if (range.target != opening.target) continue;
      for (int at = range.start; at < range.end; ++at) {
        const int line = compat::line_at(code, at);
        if (line <= 0 || (!lines.all.empty() && lines.all.back() == line)) continue;
        lines.all.push_back(line);
        if (cleans_up) lines.cleanup.push_back(line);
      }
    }
  }
  std::ranges::sort(lines.all);
  std::ranges::sort(lines.cleanup);
  return lines;
}

}  // namespace reprlint::native
