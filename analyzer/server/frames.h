// The protocol's lowest layer: a header that gives a length, and then a body of JSON.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace reprlint::server {

std::string framed(std::string_view body);

// Cuts a stream into bodies. What is not a frame is skipped, up to the next header.
class FrameReader {
 public:
  void add(std::string_view bytes) { buffer_ += bytes; }

  // Nothing until a whole one has come.
  std::optional<std::string> next();

 private:
  bool read_header();

  std::string buffer_;
  std::optional<std::size_t> length_;  // of the body that the buffer starts with
};

}  // namespace reprlint::server
