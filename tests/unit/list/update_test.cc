#include "common/list/update.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iterator>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "common/platform/file.h"

namespace reprlint::list {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class UpdateTest : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(::mkdtemp(folder_.data()), nullptr); }
  void TearDown() override { fs::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name = "list") const {
    return folder_ + "/" + name;
  }
  void save(const std::string& text) const { os::append_to_file(path(), text); }
  [[nodiscard]] std::string saved() const { return os::read_file(path()); }
  [[nodiscard]] auto files() const { return std::distance(fs::directory_iterator(folder_), {}); }

 private:
  std::string folder_ = ::testing::TempDir() + "list-XXXXXX";
};

Update scan_of(const std::string& name) { return {.entries = {{.pattern = name}}}; }

TEST_F(UpdateTest, ReplacesOnlyItsOwnLinesInScope) {
  save("z.Mine\n# note\n???\nb.Old # [scan]\nc.Other # [scan]\nb.Probed # [probe] x\n!a.Mine\n");
  const Outcome outcome =
      write(path(), {.entries = {{.pattern = "b.Z"}, {.pattern = "b.A"}, {.pattern = "b.A"}},
                     .in_scope = [](const Entry& old) { return old.pattern.starts_with("b."); }});
  EXPECT_EQ(saved(),
            "# reprlint exclude list, format 1\nz.Mine\n# note\n???\n!a.Mine\n\n"
            "b.A  # [scan]\nb.Probed # [probe] x\nb.Z  # [scan]\nc.Other # [scan]\n");
  EXPECT_THAT(outcome.added, ElementsAre("b.A  # [scan]", "b.Z  # [scan]"));
  EXPECT_THAT(outcome.removed, ElementsAre("b.Old # [scan]"));
  EXPECT_EQ(outcome.entries, 6U);
}

TEST_F(UpdateTest, CheckTellsStalenessWithoutWriting) {
  EXPECT_TRUE(check(path(), {}).stale);
  EXPECT_EQ(files(), 0);
  write(path(), scan_of("a.B"));
  save("added.ByHand\r\n");
  const std::string before = saved();
  EXPECT_FALSE(check(path(), scan_of("a.B")).stale);
  EXPECT_TRUE(check(path(), scan_of("a.C")).stale);
  EXPECT_FALSE(write(path(), scan_of("a.B")).stale);
  EXPECT_EQ(saved(), before);
}

TEST_F(UpdateTest, KeepsLinksModesAndLineEndings) {
  save("a.Mine\r\n");
  fs::permissions(path(), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(path(), path("link"));
  write(path("link"), scan_of("a.B"));
  EXPECT_THAT(saved(), HasSubstr("a.B  # [scan]\r\n"));
  EXPECT_EQ(fs::status(path()).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(UpdateTest, RefusesANewerFormat) {
  save("# reprlint exclude list, format 2\n");
  EXPECT_THAT([&] { write(path(), scan_of("a.B")); },
              ThrowsMessage<std::runtime_error>(HasSubstr("format 2")));
  EXPECT_EQ(saved(), "# reprlint exclude list, format 2\n");
}

TEST_F(UpdateTest, NamesAPathThatCannotBeWritten) {
  EXPECT_THAT([&] { write(path("no/list"), {}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("no/list: No such file")));
  EXPECT_THAT([&] { write(path(""), {}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("Is a directory")));
}

TEST_F(UpdateTest, FailedWriteLeavesTheOldListWhole) {
  save("a.Mine\n");
  rlimit usual{};
  ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tiny{.rlim_cur = 10, .rlim_max = usual.rlim_max};
  ASSERT_NE(std::signal(SIGXFSZ, SIG_IGN), SIG_ERR);
  ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &tiny), 0);
  EXPECT_THROW(write(path(), scan_of("a.B")), std::runtime_error);
  ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &usual), 0);
  EXPECT_EQ(saved(), "a.Mine\n");
  EXPECT_EQ(files(), 1);
}

TEST_F(UpdateTest, ConcurrentWritersLoseNothing) {
  constexpr size_t kWriters = 16;
  const auto keep_all = [](const Entry&) { return false; };
  std::vector<std::thread> writers;
  writers.reserve(kWriters);
  for (size_t n = 0; n < kWriters; ++n) {
    writers.emplace_back([&, n] {
      write(path(), {Author::kLearn, {{.pattern = "a.T" + std::to_string(n)}}, keep_all});
    });
  }
  for (std::thread& writer : writers) writer.join();
  EXPECT_EQ(check(path(), {}).entries, kWriters);
}

}  // namespace
}  // namespace reprlint::list
