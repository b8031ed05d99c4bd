#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <vector>

#include "analyzer/catalog/pattern_set.h"

namespace reprlint::catalog {
namespace {

class Re2Set final : public PatternSet {
 public:
  std::string add(const std::string& pattern) override {
    std::string error;
    set_.Add(pattern, &error);
    return error;
  }

  bool compile() override { return set_.Compile(); }

  [[nodiscard]] std::optional<std::size_t> last_match(std::string_view name) const override {
    std::vector<int> matches;
    if (!set_.Match({name.data(), name.size()}, &matches)) return std::nullopt;
    return std::ranges::max(matches);
  }

 private:
  RE2::Set set_{RE2::Quiet, RE2::ANCHOR_BOTH};
};

}  // namespace

std::unique_ptr<PatternSet> make_re2_set() { return std::make_unique<Re2Set>(); }

}  // namespace reprlint::catalog
