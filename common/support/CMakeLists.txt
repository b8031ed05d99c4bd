reprlint_library(support SOURCES spelling.cc USES deps::fmt Threads::Threads)
reprlint_library(json SOURCES json.cc USES reprlint_support deps::json)
reprlint_test(support SOURCES support/json_test.cc support/memo_test.cc support/search_test.cc
  USES reprlint_json)
