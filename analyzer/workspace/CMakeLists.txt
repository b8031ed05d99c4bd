reprlint_library(workspace
  SOURCES environment.cc folders.cc imports.cc installation.cc layout.cc patterns.cc project.cc
    text.cc walk.cc
  USES reprlint_platform reprlint_support deps::re2)
reprlint_test(workspace SOURCES workspace/project_test.cc workspace/text_test.cc USES reprlint_workspace)
