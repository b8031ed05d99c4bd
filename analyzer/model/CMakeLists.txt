reprlint_library(model HOT
  SOURCES allocation.cc annotation.cc bindings.cc class.cc conditions.cc field.cc
          hierarchy.cc method.cc method_survey.cc module.cc names.cc program.cc record.cc uses.cc
          writes.cc
  USES reprlint_outline reprlint_catalog)
reprlint_test(model SOURCES model/memo_test.cc USES reprlint_support)
