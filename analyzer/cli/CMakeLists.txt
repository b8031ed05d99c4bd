reprlint_embed(completion_scripts.inc FOLDER ${CMAKE_CURRENT_SOURCE_DIR}/completion
  FILES reprlint.bash reprlint.fish reprlint.zsh)

add_executable(reprlint
  audit_command.cc completion/complete.cc
  explain_command.cc export/command.cc export/rcfile.cc fix_command.cc main.cc probe_command.cc
  report_command.cc report_file.cc scan_command.cc summary.cc)
reprlint_compile(reprlint)
target_link_libraries(reprlint PRIVATE reprlint_audit reprlint_launch reprlint_server deps::cli11)
target_include_directories(reprlint PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(reprlint PRIVATE REPRLINT_VERSION="${PROJECT_VERSION}")
if(SKBUILD)
  install(TARGETS reprlint DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
