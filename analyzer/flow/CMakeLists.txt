# Each library uses only those before it.
reprlint_library(flow_state HOT
  SOURCES state/frame.cc state/heap.cc state/junction.cc state/machine.cc state/store.cc
          state/value.cc
  USES reprlint_fields)
reprlint_library(flow_evidence HOT
  SOURCES evidence/assumptions.cc evidence/emit.cc evidence/reach.cc evidence/recursion.cc
  USES reprlint_flow_state)
reprlint_library(flow_python HOT
  SOURCES python/attributes.cc python/builtins.cc python/calls.cc python/collaborators.cc
          python/collections.cc python/conditions.cc python/construction.cc python/definitions.cc
          python/descriptors.cc python/exceptions.cc python/expressions.cc python/externals.cc
          python/fields.cc python/formatting.cc python/iteration.cc python/metaclasses.cc
          python/methods.cc python/modules.cc python/quotes.cc python/records.cc
          python/statements.cc python/strings.cc python/variables.cc
  USES reprlint_flow_evidence)
reprlint_library(flow HOT
  SOURCES examine.cc walks.cc
  USES reprlint_flow_python)
reprlint_test(flow SOURCES flow/store_test.cc USES reprlint_flow_state)
