#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analyzer/workspace/workspace.h"

namespace reprlint::launch {

// Tools that choose an environment, or make one, and then run a program in it.
inline constexpr auto kLaunchers = std::to_array<std::string_view>(
    {"conda", "hatch", "mamba", "micromamba", "nox", "pdm", "pipenv", "pipx", "pixi", "poetry",
     "rye", "tox", "uv", "uvx"});

// What the words of a command show of the Python that it will run.
struct Interpreter {
  std::optional<Path> python;  // or its environment's folder
  bool is_left_to_a_launcher = false;
};

// It looks past wrappers such as `env` and `timeout`, and runs nothing.
Interpreter interpreter_of(const workspace::Workspace& workspace,
                           std::span<const std::string> command);

}  // namespace reprlint::launch
