reprlint_library(flow HOT
  SOURCES attributes.cc builtins.cc calls.cc changes.cc collections.cc conditions.cc construction.cc
          definitions.cc descriptors.cc examine.cc exceptions.cc expressions.cc externals.cc
          fields.cc formatting.cc frame.cc growth.cc heap.cc iteration.cc junction.cc machine.cc
          methods.cc modules.cc notes.cc reach.cc recursion.cc statements.cc store.cc strings.cc
          value.cc variables.cc walks.cc
  USES reprlint_fields)
reprlint_test(flow SOURCES flow/store_test.cc USES reprlint_flow)
