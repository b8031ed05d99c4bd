reprlint_library(fields HOT
  SOURCES allocation.cc class_attributes.cc field.cc inference.cc links.cc method.cc
          method_survey.cc outside.cc survey.cc type.cc writes.cc
  USES reprlint_model)
