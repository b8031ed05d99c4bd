# What would otherwise be compiled again in every file that includes it.

set(headers
  <algorithm> <array> <atomic> <chrono> <deque> <functional> <map> <memory> <mutex> <optional>
  <ranges> <set> <span> <string> <string_view> <unordered_map> <unordered_set> <utility> <variant>
  <vector> <fmt/format.h>)

function(header_set name)
  add_library(${name} OBJECT headers.cc)
  target_link_libraries(${name} PRIVATE reprlint_settings fmt_headers)
  target_precompile_headers(${name} PRIVATE ${headers} ${ARGN})
endfunction()

# Distributions ship fmt and toml++ as shared libraries, which a wheel cannot rely on.
add_library(fmt_headers INTERFACE)
add_library(deps::fmt ALIAS fmt_headers)
target_compile_definitions(fmt_headers INTERFACE FMT_HEADER_ONLY=1)
target_include_directories(fmt_headers SYSTEM INTERFACE ${FMT_INCLUDE_DIR})

header_set(reprlint_headers)
if(REPRLINT_TESTS)
  header_set(reprlint_test_headers <gmock/gmock.h> <gtest/gtest.h>)
  target_link_libraries(reprlint_test_headers PRIVATE GTest::gmock)
  target_compile_options(reprlint_test_headers PRIVATE -O0)
endif()

add_library(toml_code STATIC toml.cc)
target_include_directories(toml_code SYSTEM PUBLIC ${TOMLPLUSPLUS_INCLUDE_DIR})
target_compile_definitions(toml_code PUBLIC TOML_HEADER_ONLY=0 TOML_ENABLE_FORMATTERS=0)
add_library(deps::toml ALIAS toml_code)

if(RE2_SOURCES)
  add_library(re2 STATIC ${RE2_SOURCES})
  add_library(deps::re2 ALIAS re2)
  target_include_directories(re2 SYSTEM PUBLIC ${RE2_INCLUDE_DIRS})
  target_link_libraries(re2 PUBLIC Threads::Threads)
  target_compile_options(re2 PRIVATE -w)
endif()
