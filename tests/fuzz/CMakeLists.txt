# Each target is built as NAME_replay, which ctest runs on inputs/NAME, or with REPRLINT_FUZZ as
# NAME_fuzzer, which scripts/fuzz runs.
option(REPRLINT_FUZZ "Link the fuzz targets with libFuzzer" OFF)

function(fuzz_target name)
  if(REPRLINT_FUZZ)
    add_executable(${name}_fuzzer ${name}.cc libfuzzer.cc)
    target_link_libraries(${name}_fuzzer PRIVATE ${ARGN} -fsanitize=fuzzer)
  else()
    add_executable(${name}_replay ${name}.cc replay.cc)
    target_link_libraries(${name}_replay PRIVATE ${ARGN})
    add_dependencies(unit_tests ${name}_replay)
    add_test(NAME ${name}_replay COMMAND ${name}_replay ${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name})
  endif()
endfunction()

fuzz_target(decoder reprlint_workspace)
fuzz_target(list reprlint_list)
fuzz_target(skimmer reprlint_outline reprlint_syntax_print)
