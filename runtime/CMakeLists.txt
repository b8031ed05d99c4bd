set(catalog ${PROJECT_SOURCE_DIR}/rules/catalog)
file(GLOB catalog_files CONFIGURE_DEPENDS
  ${catalog}/barriers.toml ${catalog}/runtime/*.toml ${catalog}/runtime/natives/*.toml)
# Made now, not while building, so that clang-tidy finds it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${catalog_files} native/catalog/generate.py)
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/native/catalog/generate.py
    ${catalog} ${CMAKE_CURRENT_BINARY_DIR}/generated/runtime_catalog.inc)

# In order: each folder uses only earlier ones.
reprlint_extension(_native
  native/python/bytecode.cc native/python/delegation.cc native/python/internals.c
  native/python/object.cc native/python/stack.cc native/python/steps.cc
  native/types/conduct.cc native/types/disclosure.cc native/types/exclusions.cc
  native/types/naming.cc native/types/natives.cc
  native/types/placeholder.cc native/types/record.cc native/types/shape.cc native/types/summaries.cc
  native/journal/journal.cc native/journal/lessons.cc
  native/guard/attributes.cc native/guard/calls.cc native/guard/checks.cc native/guard/code.cc
  native/guard/conditions.cc native/guard/evaluate.cc native/guard/formatting.cc
  native/guard/guard.cc native/guard/helpers.cc native/guard/hook.cc native/guard/interrupt.cc
  native/guard/loans.cc native/guard/operands.cc native/guard/overlay.cc native/guard/policy.cc
  native/guard/proxy.cc native/guard/stop.cc native/guard/watch.cc
  native/render/composites.cc native/render/containers.cc native/render/facts.cc
  native/render/foreign.cc native/render/numbers.cc
  native/render/shared_texts.cc native/render/writer.cc
  native/audit/lives.cc native/audit/trial.cc
  native/for_hosts.cc native/module.cc native/set_up.cc)
# CPython's private headers are not written for our warnings.
set_source_files_properties(native/python/internals.c PROPERTIES
  COMPILE_OPTIONS -w SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(_native PRIVATE reprlint_list)
target_include_directories(_native PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
# CPython's private headers, which compat.h needs, assert about internals that we cannot link to.
target_compile_definitions(_native PRIVATE NDEBUG)
target_compile_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:-fno-plt>)
# We load before the program's own extensions, which may need a newer C++ library than the
# system's and could then no longer get it. A private copy also loads faster.
if(LINUX)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;LINKER:--exclude-libs,ALL" REPRLINT_PRIVATE_LIBSTDCXX)
endif()
if(REPRLINT_PRIVATE_LIBSTDCXX)
  target_link_options(_native PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL,--gc-sections)
endif()
# One repr passes through a dozen of these files, so they are optimised together.
set_target_properties(_native PROPERTIES UNITY_BUILD ${REPRLINT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
if(SKBUILD)
  install(TARGETS _native DESTINATION reprlint)
endif()
