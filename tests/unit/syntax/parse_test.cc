#include "analyzer/syntax/parse.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/unit/syntax/print.h"

namespace reprlint::syntax {
namespace {

using testing::HasSubstr;

// The tree, then any problem and its offset.
std::string parsed(std::string_view text) {
  Parser parser;
  std::string tree = print(parser.statement({text}));
  const std::optional<Problem> problem = parser.problem();
  if (!problem) return tree;
  return tree + " " + std::string(problem->reason) + " at " + std::to_string(problem->offset);
}

std::string repeated(std::string_view part, int count) {
  std::string text;
  while (count-- > 0) text += part;
  return text;
}

TEST(GrammarBugs, DedentedContinuation) {
  EXPECT_EQ(parsed("def f():\n    return (a +\nb.\n c)"),
            "(def [] (function f [] - [(return (+ a (. b c)))]))");
}

TEST(GrammarBugs, DedentedCommentAfterDecorator) {
  EXPECT_EQ(parsed("@d\n# comment\n    def f(): pass"), "(def [d] (function f [] - [pass]))");
}

TEST(GrammarBugs, TypeParameterDefault) {
  EXPECT_EQ(parsed("class A[T = str](B):"), "(class [] A [B] yes)");
}

TEST(GrammarBugs, AnyExpressionAsAnnotation) {
  EXPECT_EQ(parsed("def f() -> T[bool] or None: pass"),
            "(def [] (function f [] (or [(index T bool) None]) [pass]))");
}

TEST(GrammarBugs, Unpacking) {
  EXPECT_EQ(parsed("x = *[1], 2"), "(= [x] - (tuple [(star (list [1])) 2]))");
  EXPECT_EQ(parsed("x[*(1, 2)]"), "(do (index x (tuple [(star (tuple [1 2]))])))");
  EXPECT_EQ(parsed("[*a.b()]"), "(do (list [(star (call (. a b) []))]))");
}

TEST(GrammarBugs, FormatSpecThatStartsWithEquals) {
  EXPECT_EQ(parsed("f'{a:=^10}'"), "(do (f [(field a - yes)]))");
  EXPECT_EQ(parsed("f'{a:=10}'"), "(do (f [(field a - yes)]))");
}

TEST(GrammarBugs, SoftKeywordsAsNames) {
  EXPECT_EQ(parsed("type(self).n = 1"), "(= [(. (call type [self]) n)] - 1)");
  EXPECT_EQ(parsed("print >> f"), "(do (>> print f))");
  EXPECT_EQ(parsed("type X = int"), "pass");
}

TEST(GrammarBugs, AwaitIsNoName) { EXPECT_EQ(parsed("await (a)"), "(do (await a))"); }

TEST(GrammarBugs, AsAfterAConditional) {
  EXPECT_EQ(parsed("with a if b else c as d: pass"), "(with [(item (if b a c) d)] [pass])");
}

TEST(GrammarBugs, Precedence) {
  EXPECT_EQ(parsed("(a := b if c else d)"), "(do (:= a (if c b d)))");
  EXPECT_EQ(parsed("a ^ b & c"), "(do (^ a (& b c)))");
}

TEST(GrammarBugs, IndentationWiderThanAByte) {
  EXPECT_EQ(parsed("def f():\n if a:\n" + repeated(" ", 256) + "b\n c"),
            "(def [] (function f [] - [(if [(when a [(do b)])] []) (do c)]))");
}

TEST(NewSyntax, Python314) {
  EXPECT_EQ(parsed("t'{a!r}'"), "(do (t [(field a r no)]))");
  EXPECT_EQ(parsed("try: pass\nexcept A, B: pass"),
            "(try [pass] [(except (tuple [A B]) - [pass])] [] [])");
}

TEST(NewSyntax, Python315) {
  EXPECT_EQ(parsed("lazy from .a import b as c"), "(from .a [(b c)])");
  EXPECT_EQ(parsed("[*a for a in b]"), "(do (list - (star a) [(for a b [])]))");
  EXPECT_EQ(parsed("{**a for a in b}"), "(do (dict (star a) a [(for a b [])]))");
}

TEST(Errors, CostOnlyTheirStatement) {
  EXPECT_THAT(parsed("def f(a):\n  if a:\n    x = = 1\n  return a"),
              HasSubstr("[(if [(when a [?])] []) (return a)])) invalid syntax"));
  EXPECT_THAT(parsed("def f():\n  a\n    b\n  c"), HasSubstr("[? (do c)])) unexpected indent"));
  EXPECT_THAT(parsed("def f():"), HasSubstr("[?])) expected an indented block"));
}

TEST(Blocks, AreParsedOnlyWhenRead) {
  Parser parser;
  const Block body =
      parser.statement({"def f():\n  'Help.'\n  a; b\n  x = = 1"}).as<FunctionDef>()->function.body;
  ASSERT_EQ(body.size(), 3);
  EXPECT_EQ(print(*body.front()), "(do a)");
  EXPECT_FALSE(parser.problem());
  EXPECT_EQ(print(*body.back()), "?");
  EXPECT_TRUE(parser.problem());
}

TEST(Blocks, AYieldInAnyOfThemMakesAGenerator) {
  const auto is_generator = [](std::string_view text) {
    return Parser().statement({text}).as<FunctionDef>()->function.is_generator;
  };
  EXPECT_TRUE(is_generator("def f():\n  if a:\n    with b: x = yield"));
  EXPECT_FALSE(is_generator("def f():\n  def g(): yield\n  return 'yield'  # yield"));
}

TEST(Errors, Python2IsNotAccepted) {
  for (const char* text : {"print 'a'", "exec code", "`a`", "a <> b", "def f((a, b)): pass"}) {
    EXPECT_THAT(parsed(text), HasSubstr("invalid syntax")) << text;
  }
}

TEST(Limits, Brackets) {
  EXPECT_EQ(parsed(repeated("(", 200) + "a" + repeated(")", 200)), "(do a)");
  EXPECT_THAT(parsed(repeated("(", 201) + "a" + repeated(")", 201)), HasSubstr("limit of 200"));
}

TEST(Limits, Indentation) {
  std::string text;
  for (int level = 0; level < 600; ++level) text += repeated(" ", level) + "if 'a':\n";
  EXPECT_THAT(parsed(text), HasSubstr("limit of 100 levels"));
}

TEST(Limits, Depth) {
  EXPECT_THAT(parsed("a" + repeated("+a", 900)), testing::Not(HasSubstr("?")));
  EXPECT_THAT(parsed("a" + repeated("+a", 20'000)), HasSubstr("limit of 1,000 levels"));
  EXPECT_THAT(parsed(repeated("f'{", 200) + "a" + repeated("}'", 200)),
              HasSubstr("invalid syntax"));
}

TEST(Limits, Tokens) {
  EXPECT_THAT(parsed("[" + repeated("1,", 130'000) + "]"), HasSubstr("limit of 250,000 tokens"));
}

TEST(StringAnnotations, HaveTheSpanOfTheString) {
  Parser parser;
  const auto in_string = [&](std::string_view text) {
    return print(parser.annotation({{ExprKind::kLiteral, {5, 9}}, Literal::Type::kStr, 0, text}),
                 true);
  };
  EXPECT_EQ(in_string(" a[\nb]"), "(index a@5-9 b@5-9)@5-9");
  for (const char* prose : {"", "two words", "a) + (b"}) EXPECT_EQ(in_string(prose), "?@5-9");
}

}  // namespace
}  // namespace reprlint::syntax
