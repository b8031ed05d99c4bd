reprlint_library(support SOURCES spelling.cc USES deps::fmt Threads::Threads)
reprlint_test(support SOURCES support/memo_test.cc support/search_test.cc USES reprlint_support)
