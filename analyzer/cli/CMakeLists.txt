if(NOT TARGET reprlint_scan)
  return()
endif()

reprlint_library(cli
  SOURCES
    analysis.cc config.cc console.cc explain_command.cc ignores.cc lists.cc paths.cc
    scan_command.cc selection.cc spelling.cc summary.cc
    export/command.cc export/rcfile.cc
    probe/command.cc probe/process.cc probe/progress.cc probe/reproducer.cc probe/survey.cc
    probe/verdicts.cc probe/worker.cc
    run/command.cc run/interpreter.cc run/scanned_lists.cc run/table.cc
  USES reprlint_list reprlint_os reprlint_report reprlint_scan deps::json deps::re2 deps::toml)
target_compile_definitions(reprlint_cli PUBLIC REPRLINT_VERSION="${PROJECT_VERSION}")

file(GLOB probe_worker CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  ../../runtime/reprlint/_probe/*.py)
reprlint_embed(probe_worker.inc FILES ${probe_worker})
reprlint_embed(startup_files.inc FILES run/sitecustomize.py)
target_include_directories(reprlint_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(reprlint main.cc)
target_link_libraries(reprlint PRIVATE reprlint_cli deps::cli11)
set_target_properties(reprlint PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
if(NOT REPRLINT_SANITIZE)  # which has an allocator of its own
  target_sources(reprlint PRIVATE allocator.cc)
endif()
if(SKBUILD)
  install(TARGETS reprlint DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
