reprlint_library(scan
  SOURCES baseline.cc cache/folder.cc cache/packages.cc cache/packing.cc comments.cc examined.cc
    findings.cc ignores.cc lineage.cc lists.cc scan.cc selection.cc session.cc unresolved.cc
  USES reprlint_report reprlint_rules)
reprlint_test(scan SOURCES scan/scan_test.cc scan/session_test.cc USES reprlint_scan)
if(REPRLINT_TESTS)
  set_tests_properties(scan PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
