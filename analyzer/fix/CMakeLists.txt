reprlint_library(fix COLD SOURCES cures.cc diff.cc edits.cc plan.cc USES reprlint_scan)
