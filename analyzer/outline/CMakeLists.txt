reprlint_library(outline HOT
  SOURCES library.cc module.cc names.cc source_file.cc structure.cc text.cc
  USES reprlint_workspace reprlint_syntax)
reprlint_test(outline SOURCES outline/library_test.cc USES reprlint_outline reprlint_syntax_print)

# What tests/source compares with CPython's `ast`.
if(REPRLINT_TESTS)
  add_executable(outline_dump ${PROJECT_SOURCE_DIR}/tests/source/outline_dump.cc)
  target_link_libraries(outline_dump PRIVATE reprlint_outline reprlint_syntax_print)
  set_target_properties(outline_dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
