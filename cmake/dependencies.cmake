# Libraries, each behind a target named deps::NAME.

include(${CMAKE_CURRENT_LIST_DIR}/fetch.cmake)

if(MSVC)
  message(FATAL_ERROR "reprlint cannot be compiled by Microsoft's compiler. Install a wheel, or "
    "set CC and CXX to MinGW-w64's GCC or Clang, and CMAKE_GENERATOR to Ninja.")
endif()

# require(FOUND DEBIAN CONDA HOMEBREW) notes the package to install unless the variable FOUND is
# true. All that are missing go into one command.
macro(require found debian conda homebrew)
  if(NOT ${found})
    string(APPEND missing_debian " ${debian}")
    string(APPEND missing_conda " ${conda}")
    string(APPEND missing_homebrew " ${homebrew}")
  endif()
endmacro()

find_package(Threads REQUIRED)

if(REPRLINT_TARGET_PYTHON)
  find_package(Python 3.11 QUIET COMPONENTS Interpreter)
else()
  find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
endif()
require(Python_FOUND python3-dev python python)

# Only their headers are used: a wheel cannot rely on a shared library.
find_headers(FMT_INCLUDE_DIR fmt fmt/format.h)
require(FMT_INCLUDE_DIR libfmt-dev fmt fmt)
find_headers(CLI11_INCLUDE_DIR cli11 CLI/CLI.hpp)
require(CLI11_INCLUDE_DIR libcli11-dev cli11 cli11)
find_headers(JSON_INCLUDE_DIR nlohmann-json nlohmann/json.hpp)
require(JSON_INCLUDE_DIR nlohmann-json3-dev nlohmann_json nlohmann-json)
find_headers(TOMLPLUSPLUS_INCLUDE_DIR tomlplusplus toml++/toml.h)
require(TOMLPLUSPLUS_INCLUDE_DIR libtomlplusplus-dev tomlplusplus tomlplusplus)

include(${CMAKE_CURRENT_LIST_DIR}/re2.cmake)

if(REPRLINT_TESTS)
  find_package(GTest CONFIG QUIET)
  if(TARGET GTest::gmock_main)
    set(gmock_found ON)
  endif()
  require(gmock_found "libgtest-dev libgmock-dev" "gtest gmock" googletest)
  enable_testing()
endif()

if(fetch_problems)
  set(fetch_problems "These could not be downloaded:\n${fetch_problems}")
endif()
if(missing_debian)
  message(FATAL_ERROR "Libraries that reprlint needs are missing. Install them with one of:\n"
    "  sudo apt-get install${missing_debian}\n"
    "  conda install -c conda-forge${missing_conda}\n"
    "  brew install${missing_homebrew}\n"
    "${fetch_problems}")
endif()

add_library(deps::cli11 INTERFACE IMPORTED)
target_include_directories(deps::cli11 INTERFACE ${CLI11_INCLUDE_DIR})
add_library(deps::json INTERFACE IMPORTED)
target_include_directories(deps::json INTERFACE ${JSON_INCLUDE_DIR})
