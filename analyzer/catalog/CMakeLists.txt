# In order: of two entries that match a name, the later wins.
reprlint_embed(catalog.inc FOLDER ${PROJECT_SOURCE_DIR}/rules/catalog
  FILES builtins.toml language.toml effects.toml libraries.toml orms.toml conventions.toml
        barriers.toml)

reprlint_library(catalog SOURCES catalog.cc reader.cc standard_set.cc
  USES reprlint_support deps::toml)
target_include_directories(reprlint_catalog PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(TARGET deps::re2)
  target_sources(reprlint_catalog PRIVATE re2_set.cc)
  target_link_libraries(reprlint_catalog PRIVATE deps::re2)
  target_compile_definitions(reprlint_catalog PRIVATE REPRLINT_HAS_RE2)
endif()

if(REPRLINT_TESTS AND TARGET deps::re2)
  reprlint_test(catalog SOURCES catalog/pattern_set_test.cc USES reprlint_catalog)
  target_include_directories(catalog_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()
