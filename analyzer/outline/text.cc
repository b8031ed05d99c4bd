#include "analyzer/outline/text.h"

#include <algorithm>
#include <array>

#include "analyzer/workspace/text.h"
#include "common/support/bytes.h"

namespace reprlint::outline {
namespace {

constexpr int kMostReadings = 4;  // after which the text is kept
constexpr std::size_t kLargestBorrowed = std::size_t{1} << 20;
constexpr std::size_t kIndexStep = 1024;

std::atomic<std::uint64_t> last_identity = 0;

// The texts that a thread borrowed last, the latest first.
struct Loan {
  std::uint64_t identity = 0;
  std::string text;
};
thread_local std::array<Loan, 10> loans;

// Moves a text's loan to the front, or else the oldest one.
Loan& find_loan(std::uint64_t identity) {
  if (loans.front().identity == identity) return loans.front();
  const auto found = std::ranges::find(loans.begin(), loans.end() - 1, identity, &Loan::identity);
  std::rotate(loans.begin(), found, found + 1);
  return loans.front();
}

}  // namespace

Text::Text(const workspace::File& file, std::string_view text,
           std::optional<os::FileVersion> version)
    : file_(file), size_(text.size()), version_(version), identity_(++last_identity) {
  if (!version) kept_ = text;
  if (!version || size_ > kLargestBorrowed) readings_ = kMostReadings;
}

Text::View Text::borrow() {
  if (readings_ >= kMostReadings) return {keep(), true};
  Loan& loan = find_loan(identity_);
  if (loan.identity != identity_) {
    ++readings_;
    loan.identity = identity_;
    read_again(loan.text);
  }
  return {loan.text, false};
}

void Text::lend(std::string& text) const {
  if (readings_ >= kMostReadings) return;
  Loan& loan = find_loan(identity_);
  loan.identity = identity_;
  loan.text.swap(text);
}

std::string_view Text::keep() {
  if (!version_) return kept_;
  std::call_once(is_read_, [this] {
    read_again(kept_);
    readings_ = kMostReadings;
  });
  return kept_;
}

int Text::line_number(const View& view, syntax::Offset offset) {
  std::call_once(is_indexed_, [&] {
    int line = 1;
    for (std::size_t start = 0; start <= size_; start += kIndexStep) {
      first_lines_.push_back(line);
      line += static_cast<int>(count_line_ends(view.text.substr(start, kIndexStep)));
    }
  });
  const std::size_t within = offset % kIndexStep;
  return first_lines_[offset / kIndexStep] +
         static_cast<int>(count_line_ends(view.text.substr(offset - within, within)));
}

void Text::read_again(std::string& text) {
  os::FileVersion now;
  workspace::read_text(file_.real_path, text, &now);
  if (now == version_ && text.size() == size_) return;
  text.assign(size_, '\n');
  has_changed_ = true;
}

}  // namespace reprlint::outline
