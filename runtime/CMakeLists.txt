find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

# The names in the catalog's barriers, as string literals: the extension carries no TOML parser.
set(catalog ${PROJECT_SOURCE_DIR}/rules/catalog/barriers.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalog})
file(READ ${catalog} text)
string(REGEX REPLACE "#[^\n]*" "" text "${text}")
string(REGEX MATCHALL "\nfunctions = \\[[^]]*\\]" arrays "${text}")
string(REGEX MATCHALL "\"[^\"]+\"" barriers "${arrays}")
list(JOIN barriers ",\n" barriers)
file(CONFIGURE OUTPUT generated/barriers.inc CONTENT "@barriers@,\n" @ONLY)

# In order: each folder uses only earlier ones.
python_add_library(_native MODULE WITH_SOABI
  native/python/bytecode.cc native/python/object.cc native/python/stack.cc
  native/types/exclusions.cc native/types/history.cc native/types/naming.cc native/types/record.cc
  native/types/shape.cc
  native/journal/journal.cc native/journal/lessons.cc
  native/guard/code.cc native/guard/conditions.cc native/guard/cut.cc native/guard/evaluate.cc
  native/guard/guard.cc native/guard/hook.cc native/guard/interrupt.cc native/guard/quiet.cc
  native/guard/watch.cc
  native/render/composites.cc native/render/containers.cc native/render/foreign.cc
  native/render/writer.cc
  native/module.cc)
target_link_libraries(_native PRIVATE reprlint_list)
target_include_directories(_native PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
# CPython's private headers, which compat.h needs, assert about internals that we cannot link to.
target_compile_definitions(_native PRIVATE NDEBUG)
target_compile_options(_native PRIVATE -fno-plt)
# We load before the program's own extensions, which may need a newer C++ library than the
# system's and could then no longer get it. A private copy also loads faster.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;LINKER:--exclude-libs,ALL" REPRLINT_PRIVATE_LIBSTDCXX)
if(REPRLINT_PRIVATE_LIBSTDCXX)
  target_link_options(_native PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL,--gc-sections)
endif()
# One repr passes through a dozen of these files, so they are optimised together.
set_target_properties(_native PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
if(SKBUILD)
  install(TARGETS _native DESTINATION reprlint)
endif()
