reprlint_library(syntax HOT
  SOURCES bodies.cc clauses.cc concrete.cc forms.cc lines.cc lower_expression.cc lower_literal.cc
    lower_match.cc lower_statement.cc lowering.cc parse.cc repair.cc skim.cc strings.cc tokens.cc
    visit.cc
  USES reprlint_support deps::tree_sitter)

if(REPRLINT_TESTS)
  reprlint_library(syntax_print
    SOURCES ${PROJECT_SOURCE_DIR}/tests/unit/syntax/print.cc USES reprlint_syntax)
endif()
reprlint_test(syntax SOURCES syntax/forms_test.cc syntax/parse_test.cc syntax/skim_test.cc
  USES reprlint_syntax_print)
