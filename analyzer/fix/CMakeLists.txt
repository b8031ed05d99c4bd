reprlint_embed(overlay.inc FOLDER ${CMAKE_CURRENT_SOURCE_DIR} FILES overlay.py)

reprlint_library(fix
  SOURCES checks.cc cures.cc diff.cc edits.cc execution.cc plan.cc proposals.cc shares.cc version.cc
    write_fields.cc write_lookups.cc writer.cc
  USES reprlint_probe reprlint_scan)
target_include_directories(reprlint_fix PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
