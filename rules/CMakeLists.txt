file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ../docs/rules/*.md)
reprlint_embed(pages.inc FILES ${pages})

reprlint_library(rules SOURCES rule.cc)
target_include_directories(reprlint_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
