# Builds tree-sitter and its Python grammar as deps::tree_sitter.
include(pins.cmake)
include(fetch.cmake)

grammar_fetch(library ${PIN_library})
grammar_fetch(parser ${PIN_parser})
grammar_fetch(scanner ${PIN_scanner})
set(core ${library}/tree_sitter/core/lib)

add_library(tree_sitter STATIC ${core}/src/lib.c ${parser}/src/parser.c ${scanner}/src/scanner.c)
add_library(deps::tree_sitter ALIAS tree_sitter)
set_target_properties(tree_sitter PROPERTIES
  C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(tree_sitter SYSTEM PUBLIC ${core}/include)
set_source_files_properties(${core}/src/lib.c PROPERTIES INCLUDE_DIRECTORIES ${core}/src)
set_source_files_properties(${scanner}/src/scanner.c PROPERTIES INCLUDE_DIRECTORIES ${parser}/src)
target_compile_definitions(tree_sitter PRIVATE
  _POSIX_C_SOURCE=200112L _DEFAULT_SOURCE _DARWIN_C_SOURCE TREE_SITTER_HIDE_SYMBOLS)
# Much of a scan is spent here. Functions that are not exported can be inlined.
target_compile_options(tree_sitter PRIVATE -w $<$<CONFIG:Release>:-O3>)

# The notices that must ship with whatever links it.
set(REPRLINT_TREE_SITTER_LICENSE ${library}/LICENSE PARENT_SCOPE)
set(REPRLINT_TREE_SITTER_UNICODE_LICENSE ${core}/src/unicode/LICENSE PARENT_SCOPE)
set(REPRLINT_TREE_SITTER_PYTHON_LICENSE ${parser}/LICENSE PARENT_SCOPE)
