reprlint_library(list
  SOURCES format.cc name.cc read.cc text.cc update.cc
  USES reprlint_platform)
reprlint_test(list SOURCES list/read_test.cc list/update_test.cc USES reprlint_list)
