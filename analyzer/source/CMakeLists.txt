reprlint_library(source
  SOURCES environment.cc folders.cc imports.cc installation.cc layout.cc patterns.cc project.cc
    text.cc walk.cc
  USES reprlint_os reprlint_support deps::re2)
