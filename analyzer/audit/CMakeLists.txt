reprlint_library(audit SOURCES sightings.cc verdicts.cc USES reprlint_scan reprlint_json)
