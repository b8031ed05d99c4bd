reprlint_library(fields HOT
  SOURCES allocation.cc class_attributes.cc credentials.cc declared_links.cc field.cc given.cc
    inference.cc links.cc method.cc method_survey.cc outside.cc outside_links.cc survey.cc
    type.cc writes.cc
  USES reprlint_model)
