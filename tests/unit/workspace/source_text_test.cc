#include "analyzer/workspace/source_text.h"

#include <gtest/gtest.h>

#include "analyzer/workspace/decode.h"

namespace reprlint::workspace {
namespace {

using namespace std::string_literals;

std::string decoded(std::string bytes) {
  const Source source = decode_module(std::move(bytes));
  if (source.text) return std::string(source.text->text());
  return "|" + std::to_string(source.line) + ": " + source.problem;
}

TEST(Decode, MarksAndLineEnds) {
  EXPECT_EQ(decoded("\xEF\xBB\xBFx\r\ny\rz\r\r\né"), "x\ny\nz\n\né");
}

TEST(Decode, Cookies) {
  EXPECT_EQ(decoded("# coding: Latin_1\n\xE9"), "# coding: Latin_1\né");
  EXPECT_EQ(decoded("#!x\r# vim: fileencoding=cp1252\r\x80"), "#!x\n# vim: fileencoding=cp1252\n€");
  EXPECT_EQ(decoded("# coding: shift_jis\n\x83\x5C\\"), "# coding: shift_jis\nソ\\");
  EXPECT_EQ(decoded("# coding: utf-8-unix\né"), "# coding: utf-8-unix\né");
}

TEST(Decode, ACookieAfterCodeIsAComment) {
  EXPECT_EQ(decoded("x\n# coding: latin-1\né"), "x\n# coding: latin-1\né");
}

TEST(Decode, WhatPythonRefuses) {
  for (const std::string bad : {"\xE9x", "\xED\xA0\x80", "\xC0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_EQ(decoded("é\n" + bad), "|2: not valid UTF-8, and no other encoding is declared");
  }
  EXPECT_EQ(decoded("# coding: odd\n"), "|0: unknown encoding odd");
  EXPECT_EQ(decoded("# coding: ascii\n\xE9"), "|0: cannot be decoded as ascii");
}

TEST(SourceText, MapsBackToTheFilesBytes) {
  for (const std::string bytes :
       {"\xEF\xBB\xBF# é\r\n\r\né = X\r\n", "# coding: latin-1\r\r\n\xE9 = X"}) {
    const auto source = decode_module(bytes).text;
    const std::size_t offset = source->text().find('X');
    EXPECT_EQ(source->file_offset(offset), bytes.find('X'));
    EXPECT_EQ(source->position(offset).line, 3);
    EXPECT_EQ(source->position(offset).column, 5);
    EXPECT_EQ(source->line_at(offset), "é = X");
  }
}

TEST(Decode, WhatIsNotText) {
  EXPECT_EQ(decoded("a\0b"s), "|0: a binary file: it holds a NUL byte");
  EXPECT_EQ(decoded("\xFF\xFEx\0"s),
            "|0: saved as UTF-16, which Python cannot run; save it as UTF-8");
}

}  // namespace
}  // namespace reprlint::workspace
