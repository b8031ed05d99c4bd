# reprlint_compile(TARGET [HOT]) gives a target the precompiled headers. A scan spends its time in
# HOT code, which a release build optimises together.
function(reprlint_compile target)
  target_link_libraries(${target} PUBLIC reprlint_settings)
  # Most of a file's time goes to templates that its neighbours instantiate too.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${REPRLINT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  # Some releases of Clang accept them only at the level of optimisation that they were made at.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR REPRLINT_COMPILER)
    target_precompile_headers(${target} REUSE_FROM reprlint_headers)
  endif()
  if("HOT" IN_LIST ARGN)
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${REPRLINT_LTO})
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # The usual allowance is spent before the smallest and busiest functions have had their turn.
      set(inlining --param=inline-unit-growth=200 --param=max-inline-insns-auto=40)
    endif()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${inlining}>)
  endif()
endfunction()

# reprlint_library(NAME [HOT] SOURCES file... USES target...) makes the static library
# reprlint_NAME.
function(reprlint_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(reprlint_${name} STATIC ${arg_SOURCES})
  target_link_libraries(reprlint_${name} PUBLIC ${arg_USES})
  reprlint_compile(reprlint_${name} ${arg_UNPARSED_ARGUMENTS})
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
  target_precompile_headers(${name}_test REUSE_FROM reprlint_test_headers)
  add_dependencies(unit_tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# reprlint_embed(OUTPUT [FOLDER folder] FILES file...) writes OUTPUT under the current build folder:
# one `{"name", R"(text)"},` line per file, to #include inside an array's braces.
function(reprlint_embed output)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "FILES")
  set(rows "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(APPEND arg_FOLDER ${file} OUTPUT_VARIABLE path)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(APPEND rows "{\"${file}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${output}.new "${rows}")
  file(COPY_FILE ${CMAKE_CURRENT_BINARY_DIR}/${output}.new ${CMAKE_CURRENT_BINARY_DIR}/${output}
       ONLY_IF_DIFFERENT)
endfunction()
