add_library(reprlint_support INTERFACE)
target_link_libraries(reprlint_support INTERFACE reprlint_settings deps::fmt Threads::Threads)
reprlint_test(support SOURCES support/search_test.cc USES reprlint_support)
