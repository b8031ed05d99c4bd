# The exclude list, read and written: one library for the executable and the extension.
reprlint_library(list
  SOURCES os/file.cc list/format.cc list/name.cc list/read.cc list/text.cc list/update.cc)
set_target_properties(reprlint_list PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
reprlint_test(list SOURCES list/read_test.cc list/update_test.cc USES reprlint_list)
