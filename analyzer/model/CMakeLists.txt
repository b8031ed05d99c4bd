reprlint_library(model HOT
  SOURCES bindings.cc chain.cc class.cc conditions.cc hierarchy.cc module.cc
          names.cc program.cc record.cc star_imports.cc supplied.cc
  USES reprlint_outline reprlint_catalog)
