file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ../docs/rules/*.md)
reprlint_embed(pages.inc FILES ${pages})

file(GLOB sources CONFIGURE_DEPENDS *.cc)
reprlint_library(rules HOT SOURCES ${sources} USES reprlint_flow reprlint_list)
target_include_directories(reprlint_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
