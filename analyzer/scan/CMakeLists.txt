reprlint_library(scan SOURCES findings.cc lineage.cc scan.cc USES reprlint_rules)
