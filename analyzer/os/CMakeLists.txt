reprlint_library(os
  SOURCES child.cc files.cc memory.cc process.cc spawn.cc terminal.cc
  USES reprlint_support)
