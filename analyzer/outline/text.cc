#include "analyzer/outline/text.h"

#include <algorithm>
#include <array>

#include "analyzer/source/text.h"
#include "analyzer/support/bytes.h"

namespace reprlint::outline {
namespace {

// Effort is in passes over the text. Past the most, it is kept.
constexpr int kEffortToRead = 8;
constexpr int kMostEffort = 64;
constexpr std::size_t kLargestBorrowed = std::size_t{1} << 20;

std::atomic<std::uint64_t> last_identity = 0;

// The texts that a thread borrowed last, the latest first.
struct Loan {
  std::uint64_t identity = 0;
  std::string text;
};
thread_local std::array<Loan, 8> loans;

// Moves a text's loan to the front, or else the oldest one.
Loan& find_loan(std::uint64_t identity) {
  const auto found = std::ranges::find(loans.begin(), loans.end() - 1, identity, &Loan::identity);
  std::rotate(loans.begin(), found, found + 1);
  return loans.front();
}

}  // namespace

Text::Text(const source::File& file, std::string_view text, std::optional<os::FileVersion> version)
    : file_(file), size_(text.size()), version_(version), identity_(++last_identity) {
  if (!version) kept_ = text;
  if (!version || size_ > kLargestBorrowed) effort_ = kMostEffort;
}

Text::View Text::borrow() {
  if (effort_ >= kMostEffort) return {keep(), true};
  Loan& loan = find_loan(identity_);
  if (loan.identity != identity_) {
    effort_ += kEffortToRead;
    loan.identity = identity_;
    read_again(loan.text);
  }
  return {loan.text, false};
}

std::string_view Text::keep() {
  if (!version_) return kept_;
  std::call_once(is_read_, [this] {
    read_again(kept_);
    effort_ = kMostEffort;
  });
  return kept_;
}

int Text::line_number(const View& view, syntax::Offset offset) {
  if (!view.is_kept) {
    ++effort_;
    return 1 + static_cast<int>(std::ranges::count(view.text.substr(0, offset), '\n'));
  }
  std::call_once(is_indexed_, [this] {
    for (std::size_t i = 0; i <= size_; i = find_any<'\n'>(kept_, i) + 1) {
      line_starts_.push_back(static_cast<syntax::Offset>(i));
    }
  });
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

void Text::read_again(std::string& text) {
  os::FileVersion now;
  source::read_text(file_.real_path, text, &now);
  if (now == version_ && text.size() == size_) return;
  text.assign(size_, '\n');
  has_changed_ = true;
}

}  // namespace reprlint::outline
