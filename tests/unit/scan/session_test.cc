#include "analyzer/scan/session.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <malloc.h>

#include <string>

#include "tests/unit/workspace/tree.h"

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace reprlint::scan {
namespace {

std::size_t bytes_in_use() {
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes();
#else
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#endif
}

class SessionTest : public testing::Test, public workspace::Tree {
 protected:
  SessionTest() {
    write("p/base.py", "class Base:\n  def __repr__(self): return self.describe()\n");
  }

  // Every version has names of its own, and every other one recurses.
  void edit(int version) {
    session.workspace.set_overlay(at("p/mod.py"),
                                  fmt::format("from base import Base\nclass Item{0}(Base):\n"
                                              "  def describe(self): return self.step{0}()\n"
                                              "  def step{0}(self): return {1}\n",
                                              version, version % 2 == 1 ? "repr(self)" : "'item'"));
  }

  Session session;
  const Request request{.paths = {at("p")}, .python = at("venv-1"), .threads = 2};
};

TEST_F(SessionTest, AThousandEditsAreEachSeenAndLeaveNothingBehind) {
  constexpr int kEdits = 1000;
  constexpr int kWarmUp = 50;
  std::size_t before = 0;
  for (int version = 0; version < kEdits; ++version) {
    if (version == kWarmUp) before = bytes_in_use();
    edit(version);
    const report::Report report = session.check(request);
    ASSERT_EQ(report.findings.size(), version % 2) << version;
    for (const rules::Finding& finding : report.findings) {
      ASSERT_EQ(finding.type, fmt::format("mod.Item{}", version));
    }
  }
  // Less than one copy of the file for each edit. The allocator's own caches account for the rest.
  EXPECT_LT(bytes_in_use(), before + (std::size_t{kEdits} * 64));
}

TEST_F(SessionTest, ACancelledScanLeavesTheSessionUsable) {
  edit(1);
  Stop stop;
  stop.request();
  EXPECT_THROW(std::ignore = session.check(request, stop), Cancelled);
  EXPECT_EQ(session.check(request).findings.size(), 1);
}

TEST_F(SessionTest, ItPrintsNothingAndReadsAnUnsavedConfiguration) {
  edit(1);
  write("p/broken.py", "class A(:");
  session.workspace.set_overlay(at("p/reprlint.toml"), "ignore = ['RL102']");
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const report::Report report = session.check(request);
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
  EXPECT_THAT(report.findings, testing::IsEmpty());
  EXPECT_EQ(report.warnings.size(), 1);
}

}  // namespace
}  // namespace reprlint::scan
