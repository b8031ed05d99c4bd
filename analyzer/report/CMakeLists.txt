reprlint_library(report
  SOURCES concise.cc fold.cc github.cc json.cc sarif.cc table.cc text.cc wording.cc
  USES reprlint_list reprlint_rules reprlint_support deps::json)
reprlint_test(report SOURCES report/fold_test.cc report/wording_test.cc USES reprlint_report)
