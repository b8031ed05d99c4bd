reprlint_library(fields HOT
  SOURCES allocation.cc field.cc method.cc method_survey.cc survey.cc writes.cc
  USES reprlint_model)
