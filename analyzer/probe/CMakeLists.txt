file(GLOB worker CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  ../../runtime/reprlint/_probe/*.py)
reprlint_embed(probe_worker.inc FILES ${worker})

reprlint_library(probe
  SOURCES process.cc progress.cc reproducer.cc survey.cc understudy.cc verdicts.cc worker.cc
  USES reprlint_scan reprlint_json)
target_include_directories(reprlint_probe PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
