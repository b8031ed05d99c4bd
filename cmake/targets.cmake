# reprlint_library(NAME [HOT] SOURCES file... USES target...) makes the static library
# reprlint_NAME. A scan spends its time in the HOT ones, which a release build optimises together.
function(reprlint_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "SOURCES;USES")
  add_library(reprlint_${name} STATIC ${arg_SOURCES})
  target_link_libraries(reprlint_${name} PUBLIC reprlint_settings ${arg_USES})
  set_target_properties(reprlint_${name} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${arg_HOT})
  if(arg_HOT AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The usual allowance is spent before the smallest and busiest functions have had their turn.
    target_compile_options(reprlint_${name} PRIVATE
      $<$<CONFIG:Release>:-O2 --param=inline-unit-growth=200 --param=max-inline-insns-auto=40>)
  endif()
endfunction()

add_custom_target(unit_tests)

# reprlint_test(NAME SOURCES file... USES target...) makes the GoogleTest program NAME_test from
# files in tests/unit/.
function(reprlint_test name)
  if(NOT REPRLINT_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/tests/unit/)
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE reprlint_settings GTest::gmock_main ${arg_USES})
  target_compile_options(${name}_test PRIVATE -O0)  # optimising tests costs more than it saves
  add_dependencies(unit_tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# reprlint_embed(OUTPUT FILES file...) writes OUTPUT under the current build folder: one
# `{"name", R"(text)"},` line per file, to #include inside an array's braces.
function(reprlint_embed output)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES")
  set(rows "")
  foreach(file IN LISTS arg_FILES)
    file(READ ${file} text)
    string(APPEND rows "{\"${file}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arg_FILES})
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${output}.new "${rows}")
  file(COPY_FILE ${CMAKE_CURRENT_BINARY_DIR}/${output}.new ${CMAKE_CURRENT_BINARY_DIR}/${output}
       ONLY_IF_DIFFERENT)
endfunction()
