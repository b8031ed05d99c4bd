add_executable(reprlint
  explain_command.cc export/command.cc export/rcfile.cc main.cc probe_command.cc
  report_command.cc scan_command.cc summary.cc)
reprlint_compile(reprlint COLD)
target_link_libraries(reprlint PRIVATE reprlint_launch reprlint_probe deps::cli11)
target_compile_definitions(reprlint PRIVATE REPRLINT_VERSION="${PROJECT_VERSION}")
if(SKBUILD)
  install(TARGETS reprlint DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
