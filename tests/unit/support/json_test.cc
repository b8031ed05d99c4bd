#include "common/support/json.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace reprlint {
namespace {

TEST(Json, WhatIsNotUnicodeGetsAStandIn) {
  EXPECT_EQ(parse_json("\"é\xE9 \xF0\x9F\"").get<std::string>(), "é? ??");
  EXPECT_EQ(parse_json(R"("\ud83d\uDE00 \ude00\ud83d \\ud83d")").get<std::string>(),
            "\U0001F600 \uFFFD\uFFFD \\ud83d");
}

TEST(Json, TextThatIsCutShortIsRefused) {
  for (const char* text :
       {"", "\\", "\"", "\"\\", R"("\ud8)", R"("\ud83d\u)", "[1 2]", "{\"a\":"}) {
    EXPECT_TRUE(try_to_parse_json(text).is_discarded()) << text;
  }
}

TEST(Json, PythonsOwnNumbersAreRead) {
  EXPECT_EQ(json_line(parse_json(R"([NaN, Infinity, "NaN", 1.5e+1])")), R"([0,0,"NaN",15.0])");
}

TEST(Json, AnUnwantedMemberIsNotLookedAt) {
  constexpr std::string_view kUnwanted[] = {"x"};
  EXPECT_EQ(json_line(parse_json(R"({"x" : [1e999, {"a": "]\"},"}], "y": "x", "z": {"x": 1}})",
                                 kUnwanted)),
            R"({"x":null,"y":"x","z":{"x":null}})");
}

}  // namespace
}  // namespace reprlint
