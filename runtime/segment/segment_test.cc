#include "runtime/segment/segment.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "runtime/segment/budget.h"
#include "runtime/segment/slot.h"

namespace origo {
namespace {

constexpr Geometry kGeometry = {
    .depot_limit_bytes = 1 << 20, .slots = 2, .max_input_bytes = 128};

class SegmentTest : public testing::Test {
 protected:
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a throw fails the test.
  Segment segment_ = Segment::Create(kGeometry, {.verify = true}).value();
};

TEST_F(SegmentTest, AnotherMappingSeesTheSameParts) {
  segment_.Carve<char>(5)[4] = 'x';
  segment_.Carve<int>(1)[0] = 7;
  auto other = Segment::Attach(dup(segment_.descriptor()));
  if (!other) FAIL();
  other->CloseDescriptor();
  EXPECT_EQ(other->geometry(), kGeometry);
  EXPECT_TRUE(other->settings().verify);
  EXPECT_EQ(other->Carve<char>(5)[4], 'x');
  EXPECT_EQ(other->Carve<int>(1)[0], 7);
}

TEST_F(SegmentTest, AttachesToNothingElse) {
  const int plain = memfd_create("plain", 0);
  EXPECT_FALSE(Segment::Attach(plain));
  EXPECT_EQ(close(plain), 0);
  EXPECT_FALSE(Segment::Attach(-1));
  ++segment_.control().header.magic;
  EXPECT_FALSE(Segment::Attach(segment_.descriptor()));
}

TEST_F(SegmentTest, CannotBeResized) {
  EXPECT_NE(ftruncate(segment_.descriptor(), 0), 0);
}

TEST_F(SegmentTest, NoticesAWriteBeforeAPart) {
  char* part = segment_.Carve<char>(1).data();
  EXPECT_TRUE(segment_.Intact());
  part[-1] = 0;
  EXPECT_FALSE(segment_.Intact());
}

TEST_F(SegmentTest, NoticesAndIgnoresAChangedHeader) {
  segment_.control().header.geometry.slots = 1000;
  EXPECT_FALSE(segment_.Intact());
  EXPECT_EQ(segment_.geometry(), kGeometry);
}

TEST_F(SegmentTest, ReleasesOnlyWholePages) {
  const std::span<std::byte> bytes = segment_.Carve<std::byte>(3 * kPageBytes);
  std::ranges::fill(bytes, std::byte{1});
  ReleasePages(bytes.subspan(1, bytes.size() - 2));
  EXPECT_EQ(std::ranges::count(bytes, std::byte{0}), kPageBytes);
  EXPECT_EQ(bytes[kPageBytes], std::byte{0});
}

TEST_F(SegmentTest, TheBudgetRefusesTheFirstByteTooMany) {
  const Budget budget(segment_);
  EXPECT_TRUE(budget.Charge(budget.limit()));
  EXPECT_FALSE(budget.full());
  EXPECT_FALSE(budget.Charge(1));
  EXPECT_TRUE(budget.full());
  budget.Refund(10);
  EXPECT_EQ(budget.held(), budget.limit() - 10);
}

TEST_F(SegmentTest, SlotsDoNotShareInputs) {
  const Slots slots(segment_);
  std::ranges::fill(slots.input(0), 'x');
  EXPECT_EQ(std::ranges::count(slots.input(1), 0), kGeometry.max_input_bytes);
}

}  // namespace
}  // namespace origo
