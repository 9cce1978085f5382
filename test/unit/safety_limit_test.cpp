#include "passes/utils/safety_limit.h"

#include <string>

#include "gmock/gmock.h"
#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

class SafetyLimitTest : public ModuleTest {
 protected:
  void SetUp() override {
    Build("");
    context().SetMessageConsumer([this](spv_message_level_t level, const char*,
                                        const spv_position_t&,
                                        const char* message) {
      EXPECT_EQ(level, SPV_MSG_WARNING);
      warnings_ += message;
    });
  }

  std::string warnings_;
};

TEST_F(SafetyLimitTest, WarnsOrAssertsOnlyPastTheLimit) {
  SafetyLimit limit(context(), "rounds", 2);
  EXPECT_TRUE(limit.Allows());
  EXPECT_TRUE(limit.Allows());
  EXPECT_EQ(warnings_, "");
#ifdef NDEBUG
  EXPECT_FALSE(limit.Allows());
  EXPECT_THAT(warnings_, testing::HasSubstr("safety limit of 2 rounds"));
#else
  EXPECT_DEATH(limit.Allows(), "reached a safety limit");
#endif
}

}  // namespace
}  // namespace spvdirect::test
