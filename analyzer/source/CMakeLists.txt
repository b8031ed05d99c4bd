reprlint_library(source
  SOURCES environment.cc folders.cc imports.cc installation.cc layout.cc patterns.cc project.cc
    text.cc walk.cc
  USES reprlint_os reprlint_support deps::re2)
reprlint_test(source SOURCES source/project_test.cc source/text_test.cc USES reprlint_source)
