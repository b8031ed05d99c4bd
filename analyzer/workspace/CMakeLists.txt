reprlint_library(workspace
  SOURCES codecs.cc config.cc decode.cc environment.cc folders.cc glob.cc imports.cc installation.cc
    layout.cc
    notebook.cc patterns.cc project.cc roots.cc source_text.cc toml_limits.cc tracked.cc walk.cc workspace.cc
  USES reprlint_platform reprlint_json deps::toml)
reprlint_test(workspace
  SOURCES workspace/patterns_test.cc workspace/project_test.cc workspace/source_text_test.cc
    workspace/workspace_test.cc
  USES reprlint_workspace)
