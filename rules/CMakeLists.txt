file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ../docs/rules/*.md)
reprlint_embed(pages.inc FILES ${pages})

reprlint_library(rules
  SOURCES check.cc getattr_effect.cc getattr_recursion.cc repr_blocks.cc repr_cycle.cc repr_io.cc
          repr_mutates.cc repr_raises_unbuilt.cc repr_recursion.cc repr_unbounded.cc rule.cc
          str_effect.cc swallowed_recursion.cc
  USES reprlint_flow reprlint_list)
target_include_directories(reprlint_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
