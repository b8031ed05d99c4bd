#include "analyzer/probe/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "analyzer/report/console.h"
#include "analyzer/report/wording.h"
#include "common/platform/terminal.h"

namespace reprlint::probe {
namespace {

constexpr std::size_t kBarWidth = 24;
constexpr std::chrono::milliseconds kRedrawInterval{50};
constexpr const char* kWipeLine = "\r\x1b[K";

}  // namespace

Progress::Progress(std::size_t modules)
    : visible_(os::is_interactive(os::Stream::kError)), total_(std::max<std::size_t>(modules, 1)) {}

Progress::~Progress() {
  if (visible_) report::print_aside(kWipeLine);
}

void Progress::advance(std::size_t modules, std::string_view doing) {
  if (!visible_) return;
  const std::scoped_lock lock(mutex_);
  done_ = std::min(done_ + modules, total_);
  const auto now = std::chrono::steady_clock::now();
  if (modules > 0 && now - drawn_ < kRedrawInterval) return;
  drawn_ = now;

  const std::string bar(kBarWidth * done_ / total_, '=');
  const std::string line =
      fmt::format("[{:{}}] {}/{} modules  {}", bar, kBarWidth, done_, total_, doing);
  // A line that wrapped could not be wiped.
  const auto room = static_cast<std::size_t>(os::terminal_width(os::Stream::kError) - 1);
  std::size_t length = std::min(line.size(), room);
  while (report::display_width(report::printable(line.substr(0, length))) > room) --length;
  report::print_aside(kWipeLine + report::printable(line.substr(0, length)));
}

}  // namespace reprlint::probe
