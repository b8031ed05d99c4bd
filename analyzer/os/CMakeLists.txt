reprlint_library(os SOURCES files.cc USES reprlint_support)
