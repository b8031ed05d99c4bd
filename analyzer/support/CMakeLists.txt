add_library(reprlint_support INTERFACE)
target_link_libraries(reprlint_support INTERFACE reprlint_settings deps::fmt Threads::Threads)
