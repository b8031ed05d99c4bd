reprlint_embed(startup_files.inc FILES sitecustomize.py)

reprlint_library(launch COLD
  SOURCES command.cc interpreter.cc scanned_lists.cc table.cc
  USES reprlint_scan deps::json)
target_include_directories(reprlint_launch PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
