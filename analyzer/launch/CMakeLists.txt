reprlint_embed(startup_files.inc FOLDER ${PROJECT_SOURCE_DIR}/runtime/reprlint FILES _startup.py)

reprlint_library(launch
  SOURCES cache.cc command.cc interpreter.cc own_runtime.cc scanned_lists.cc summary.cc table.cc
  USES reprlint_scan reprlint_json)
target_include_directories(reprlint_launch PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
