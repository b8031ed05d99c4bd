cmake_minimum_required(VERSION 3.25)
project(reprlint VERSION 0.1.0 LANGUAGES C CXX)

option(REPRLINT_TESTS "Build the C++ tests" OFF)

include(cmake/dependencies.cmake)
include(cmake/compiler.cmake)
include(cmake/targets.cmake)

# In order: each folder uses only earlier ones.
add_subdirectory(grammars)
add_subdirectory(runtime)
add_subdirectory(analyzer/support)
add_subdirectory(analyzer/os)
add_subdirectory(rules/catalog)
add_subdirectory(analyzer/source)
add_subdirectory(analyzer/syntax)
add_subdirectory(analyzer/outline)
add_subdirectory(analyzer/model)
add_subdirectory(analyzer/flow)
add_subdirectory(rules)
add_subdirectory(analyzer/scan)
add_subdirectory(analyzer/report)
add_subdirectory(analyzer/cli)

if(REPRLINT_TESTS)
  add_subdirectory(tests/fuzz)
endif()

if(SKBUILD)
  include(cmake/wheel.cmake)
endif()
