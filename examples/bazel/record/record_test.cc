#include "record.h"

#include <gtest/gtest.h>

TEST(Record, Adult) { EXPECT_EQ(is_adult("name=ada;age=36"), 1); }

// Fails under Origo, whatever malloc happened to leave.
TEST(Record, NoAge) { EXPECT_EQ(is_adult("name=ada"), 0); }
