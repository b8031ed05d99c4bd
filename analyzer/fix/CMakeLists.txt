reprlint_embed(overlay.inc FOLDER ${CMAKE_CURRENT_SOURCE_DIR} FILES overlay.py)

reprlint_library(fix SOURCES cures.cc diff.cc edits.cc execution.cc plan.cc
  USES reprlint_probe reprlint_scan)
target_include_directories(reprlint_fix PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
