reprlint_library(report
  SOURCES concise.cc console.cc fold.cc github.cc html.cc json.cc preview.cc run_log.cc
    sarif.cc table.cc text.cc uri.cc wording.cc
  USES reprlint_list reprlint_rules reprlint_support reprlint_json)
reprlint_embed(page.inc FOLDER ${CMAKE_CURRENT_SOURCE_DIR}/page
  FILES page.css page.html page.js table.js)
target_include_directories(reprlint_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
reprlint_test(report SOURCES report/fold_test.cc report/uri_test.cc report/wording_test.cc
  USES reprlint_report)
