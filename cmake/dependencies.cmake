# Libraries from the system, each behind a target named deps::NAME.

option(REPRLINT_STATIC_RE2 "Link RE2 statically, so that the wheel needs no system library" ON)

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

find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
require(Python_FOUND python3-dev python python)

find_package(fmt QUIET)
require(fmt_FOUND libfmt-dev fmt fmt)

find_package(CLI11 QUIET)
require(CLI11_FOUND libcli11-dev cli11 cli11)

find_package(nlohmann_json QUIET)
require(nlohmann_json_FOUND nlohmann-json3-dev nlohmann_json nlohmann-json)

# Its CMake target would force the shared library; the headers work alone.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h)
require(TOMLPLUSPLUS_INCLUDE_DIR libtomlplusplus-dev tomlplusplus tomlplusplus)

# Debian 12's RE2 has no CMake package.
find_package(PkgConfig QUIET)
require(PKG_CONFIG_FOUND pkg-config pkg-config pkgconf)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(RE2 QUIET IMPORTED_TARGET re2)
endif()
require(RE2_FOUND libre2-dev re2 re2)

if(REPRLINT_TESTS)
  find_package(GTest CONFIG QUIET)
  if(TARGET GTest::gmock_main)
    set(gmock_found ON)
  endif()
  require(gmock_found "libgtest-dev libgmock-dev" "gtest gmock" googletest)
  enable_testing()
endif()

if(missing_debian)
  message(FATAL_ERROR "Libraries that reprlint needs are missing. Install them with one of:\n"
    "  sudo apt-get install${missing_debian}\n"
    "  conda install -c conda-forge${missing_conda}\n"
    "  brew install${missing_homebrew}\n")
endif()

foreach(name IN ITEMS cli11 json re2)
  add_library(deps::${name} INTERFACE IMPORTED)
endforeach()
target_link_libraries(deps::cli11 INTERFACE CLI11::CLI11)
target_link_libraries(deps::json INTERFACE nlohmann_json::nlohmann_json)

# Sets OUT to the archives of RE2 and of what it uses (newer releases use Abseil), or to nothing if
# one is missing.
function(find_re2_archives out)
  set(archives "")
  list(REMOVE_DUPLICATES RE2_STATIC_LIBRARIES)
  list(FILTER RE2_STATIC_LIBRARIES EXCLUDE REGEX "^(atomic|dl|m|pthread|rt)$")
  foreach(library IN LISTS RE2_STATIC_LIBRARIES)
    unset(archive)
    find_library(archive lib${library}.a HINTS ${RE2_STATIC_LIBRARY_DIRS} NO_CACHE)
    if(NOT archive)
      message(WARNING "There is no lib${library}.a, so reprlint will need RE2 at run time.")
      return()
    endif()
    list(APPEND archives ${archive})
  endforeach()
  set(${out} ${archives} PARENT_SCOPE)
endfunction()

if(REPRLINT_STATIC_RE2)
  find_re2_archives(RE2_ARCHIVES)
endif()
if(RE2_ARCHIVES)
  target_include_directories(deps::re2 INTERFACE ${RE2_INCLUDE_DIRS})
  target_compile_options(deps::re2 INTERFACE ${RE2_CFLAGS_OTHER})
  if(CMAKE_LINK_GROUP_USING_RESCAN_SUPPORTED)  # Abseil's archives refer to one another
    list(JOIN RE2_ARCHIVES "," group)
    target_link_libraries(deps::re2 INTERFACE "$<LINK_GROUP:RESCAN,${group}>" Threads::Threads)
  else()
    target_link_libraries(deps::re2 INTERFACE ${RE2_ARCHIVES} Threads::Threads)
  endif()
else()
  target_link_libraries(deps::re2 INTERFACE PkgConfig::RE2)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
