#include "analyzer/server/frames.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

namespace reprlint::server {
namespace {

using testing::ElementsAre;

// The result must not depend on how the stream is cut up.
std::vector<std::string> bodies_in(const std::string& stream) {
  const auto read = [&](std::size_t step) {
    FrameReader reader;
    std::vector<std::string> bodies;
    for (std::size_t at = 0; at < stream.size(); at += step) {
      reader.add(stream.substr(at, step));
      while (const auto body = reader.next()) bodies.push_back(*body);
    }
    return bodies;
  };
  EXPECT_EQ(read(1), read(stream.size()));
  return read(stream.size());
}

TEST(Frames, ALengthCountsBytes) {
  EXPECT_THAT(
      bodies_in(framed("é") + framed("") + framed(framed("x")) + "Content-Length: 2\r\n\r\na"),
      ElementsAre("é", "", framed("x")));
}

TEST(Frames, AHeaderMayHaveOtherFieldsAndSpellings) {
  EXPECT_THAT(bodies_in("Content-Type: a\r\nCONTENT-LENGTH:1\r\nOther: b\r\n\r\nx"
                        "content-length: 1 \n\ny"),
              ElementsAre("x", "y"));
}

TEST(Frames, WhatIsNoFrameIsSkipped) {
  for (const std::string& junk : std::vector<std::string>{
           "hello\n", "Other: 2\r\n\r\n{}", "Content-Length: -1\r\n\r\n",
           "Content-Length: x\r\n\r\n{}", "Content-Length:",
           "Content-Length: 99999999999999999999999\r\n\r\n", "Content-Length: 9999999999\r\n\r\n",
           "Content-Length: 1\r\n" + std::string(2000, 'x')}) {
    EXPECT_THAT(bodies_in(junk + framed("{}")), ElementsAre("{}")) << junk;
  }
}

}  // namespace
}  // namespace reprlint::server
