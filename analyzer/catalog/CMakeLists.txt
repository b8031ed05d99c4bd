# In order: of two entries that match a name, the later wins.
reprlint_embed(catalog.inc FOLDER ${PROJECT_SOURCE_DIR}/rules/catalog
  FILES builtins.toml language.toml effects.toml libraries.toml orms.toml conventions.toml
        barriers.toml)

reprlint_library(catalog SOURCES catalog.cc pattern_set.cc reader.cc
  USES reprlint_support deps::re2 deps::toml)
target_include_directories(reprlint_catalog PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
