// How both programs replace a file: what they keep of it, and what a failure or
// an interrupt leaves behind.

#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

namespace fs = std::filesystem;

constexpr uid_t kOtherUser = 12345;
constexpr gid_t kOtherGroup = 23456;

// An access control list that lets kOtherUser read, and not the file's group.
std::string AclForOtherUser() {
  const struct {
    posix_acl_xattr_header header;
    posix_acl_xattr_entry entries[5];
  } acl = {{POSIX_ACL_XATTR_VERSION},
           {{ACL_USER_OBJ, 7, 0},
            {ACL_USER, ACL_READ, kOtherUser},
            {ACL_GROUP_OBJ, 0, 0},
            {ACL_MASK, ACL_READ, 0},
            {ACL_OTHER, 0, 0}}};
  return {reinterpret_cast<const char*>(&acl), sizeof(acl)};
}

// The parameter is the program. It optimizes folder/a.spv in place.
class ReplaceFileTest : public HostTest,
                        public ::testing::WithParamInterface<std::string> {
 protected:
  ReplaceFileTest() { Reset(); }
  ~ReplaceFileTest() override { chmod(folder_.c_str(), 0755); }

  void Reset() const { WriteFile(file_, old_); }

  // Runs the program under `wrapper`.
  ProcessResult Replace(Command wrapper = {}) const {
    const Command program =
        GetParam() == "Host"
            ? DirectOpt({"--direct", file_, "-o", file_})
            : Command{BatchPath(), "--direct", "--in-place", file_};
    wrapper.insert(wrapper.end(), program.begin(), program.end());
    return Run(wrapper);
  }

  static Command Spy(const std::string& settings) {
    Command command = SplitWords(settings);
    command.push_back("LD_PRELOAD=" + TestPlugin("spy"));
    return command;
  }

  struct stat Status() const {
    struct stat status = {};
    EXPECT_EQ(stat(file_.c_str(), &status), 0);
    return status;
  }

  std::string Attribute(const char* name) const {
    char value[256];
    const ssize_t size = getxattr(file_.c_str(), name, value, sizeof(value));
    return size < 0 ? "none" : std::string(value, size);
  }

  void ExpectOnly(const std::string& contents) const {
    EXPECT_TRUE(ReadFile(file_) == contents);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
  }

  void ExpectReplaced(const ProcessResult& result) const {
    EXPECT_TRUE(result.ok()) << result;
    ExpectOnly(new_);
  }

  void ExpectKept(const ProcessResult& result, const char* message) const {
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(message));
    ExpectOnly(old_);
  }

  const Path folder_ = dir_ / "folder";
  const Path file_ = folder_ / "a.spv";
  const std::string old_ = Read("in.spv");
  const std::string new_ = Output("--direct in.spv");
};

INSTANTIATE_TEST_SUITE_P(, ReplaceFileTest, ::testing::Values("Host", "Batch"),
                         [](const auto& test) { return test.param; });

TEST_P(ReplaceFileTest, WritesPrivatelyAndSyncsAroundTheRename) {
  ASSERT_EQ(chmod(file_.c_str(), 0640), 0);
  const ProcessResult result = Replace(Spy("SPY_NO_TMPFILE=1"));
  ExpectReplaced(result);
  EXPECT_EQ(result.err, "pwrite(600) fsync(640) rename fsync(folder) ");
  EXPECT_EQ(Status().st_mode & 07777, 0640U);
}

TEST_P(ReplaceFileTest, KeepsOwnerGroupAndMode) {
  if (chown(file_.c_str(), kOtherUser, kOtherGroup) != 0) {
    GTEST_SKIP() << "only root can make a file of another user";
  }
  ASSERT_EQ(chmod(file_.c_str(), 0646), 0);
  for (const bool is_root : {true, false}) {
    Reset();
    const ino_t inode = Status().st_ino;
    ExpectReplaced(Replace(is_root ? Command() : Unprivileged()));
    EXPECT_EQ(Status().st_uid, kOtherUser);
    EXPECT_EQ(Status().st_gid, kOtherGroup);
    EXPECT_EQ(Status().st_mode & 07777, 0646U);
    EXPECT_EQ(Status().st_ino != inode, is_root);
  }
}

TEST_P(ReplaceFileTest, KeepsTheAccessControlListAndInheritsNone) {
  constexpr char kAccess[] = "system.posix_acl_access";
  const std::string acl = AclForOtherUser();
  if (setxattr(file_.c_str(), kAccess, acl.data(), acl.size(), 0) != 0) {
    GTEST_SKIP() << "this file system has no access control lists";
  }
  const std::string stored = Attribute(kAccess);
  ExpectReplaced(Replace(Unprivileged()));
  EXPECT_EQ(Attribute(kAccess), stored);

  ASSERT_EQ(removexattr(file_.c_str(), kAccess), 0);
  ASSERT_EQ(setxattr(folder_.c_str(), "system.posix_acl_default", acl.data(),
                     acl.size(), 0),
            0);
  ExpectReplaced(Replace(Unprivileged()));
  EXPECT_EQ(Attribute(kAccess), "none");
}

TEST_P(ReplaceFileTest, KeepsHardLinks) {
  fs::create_hard_link(file_, dir_ / "twin.spv");
  ExpectReplaced(Replace());
  EXPECT_TRUE(fs::equivalent(file_, dir_ / "twin.spv"));
}

TEST_P(ReplaceFileTest, RefusesAReadOnlyFile) {
  ASSERT_EQ(chmod(file_.c_str(), 0444), 0);
  ExpectKept(Replace(Unprivileged()), "Permission denied");
}

TEST_P(ReplaceFileTest, WorksInAReadOnlyFolder) {
  ASSERT_EQ(chmod(folder_.c_str(), 0555), 0);
  const ino_t inode = Status().st_ino;
  ExpectReplaced(Replace(Unprivileged()));
  EXPECT_EQ(Status().st_ino, inode);
}

TEST_P(ReplaceFileTest, WorksInAFolderThatCannotBeListed) {
  ASSERT_EQ(chmod(folder_.c_str(), 0333), 0);
  const ProcessResult result = Replace(Unprivileged());
  ASSERT_EQ(chmod(folder_.c_str(), 0755), 0);
  ExpectReplaced(result);
}

TEST_P(ReplaceFileTest, WorksOnAMountPoint) {
  ExpectReplaced(
      Replace(Spy("SPY_CALL=rename SPY_ERRNO=" + std::to_string(EBUSY))));
}

TEST_P(ReplaceFileTest, AFailedSyncLosesNothing) {
  for (const std::string system : {"", " SPY_NO_TMPFILE=1"}) {
    ExpectKept(Replace(Spy("SPY_CALL=fsync SPY_ERRNO=" + std::to_string(EIO) +
                           system)),
               "Input/output error");
  }
}

TEST_P(ReplaceFileTest, ASizeLimitLosesNothingInAReadOnlyFolder) {
  ASSERT_EQ(chmod(folder_.c_str(), 0555), 0);
  Command wrapper = Unprivileged();
  wrapper.insert(wrapper.end(), {"prlimit", "--fsize=512"});
  ExpectKept(Replace(wrapper), "File too large");
}

TEST_P(ReplaceFileTest, AnInterruptLeavesOneWholeFile) {
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    for (const std::string settings :
         {"SPY_CALL=pwrite", "SPY_CALL=fsync", "SPY_CALL=linkat",
          "SPY_CALL=pwrite SPY_NO_TMPFILE=1"}) {
      SCOPED_TRACE(settings + " " + std::to_string(signal));
      Reset();
      const ProcessResult result =
          Replace(Spy(settings + " SPY_SIGNAL=" + std::to_string(signal)));
      const auto made = [&](const char* call) {
        return result.err.find(call) != std::string::npos;
      };
      if (settings != "SPY_CALL=linkat" || made("linkat")) {
        EXPECT_FALSE(result.ok());
      }
      ExpectOnly(made("rename") ? new_ : old_);
    }
  }
}

TEST_P(ReplaceFileTest, AnInterruptWaitsWhileTheFileIsOverwritten) {
  fs::create_hard_link(file_, dir_ / "twin.spv");
  EXPECT_FALSE(
      Replace(Spy("SPY_CALL=pwrite SPY_SIGNAL=" + std::to_string(SIGTERM)))
          .ok());
  ExpectOnly(new_);
}

TEST_P(ReplaceFileTest, SigkillWhileWritingLeavesNothing) {
  if (Replace(Spy("")).err.find("linkat") == std::string::npos) {
    GTEST_SKIP() << "this file system has no O_TMPFILE";
  }
  Reset();
  EXPECT_FALSE(
      Replace(Spy("SPY_CALL=fsync SPY_SIGNAL=" + std::to_string(SIGKILL)))
          .ok());
  ExpectOnly(old_);
}

TEST_F(HostTest, AnOverwrittenFileGrowsWholeOrNotAtAll) {
  Write("out.spv", "precious");
  fs::create_hard_link(dir_ / "out.spv", dir_ / "twin.spv");
  const Command command = DirectOpt({"in.spv", "-o", "out.spv"});
  EXPECT_EQ(RunLimited("--fsize=512", command).status, 1);
  EXPECT_EQ(Read("twin.spv"), "precious");
  EXPECT_TRUE(Run(command).ok());
  EXPECT_EQ(Read("twin.spv"), Read("in.spv"));
}

TEST_F(HostTest, ANewFileGetsTheUsualMode) {
  const mode_t previous = umask(027);
  const ProcessResult result = Direct("in.spv -o out.spv");
  umask(previous);
  ASSERT_TRUE(result.ok()) << result;
  EXPECT_EQ(fs::status(dir_ / "out.spv").permissions(), fs::perms{0640});
}

}  // namespace
}  // namespace spvdirect::test
