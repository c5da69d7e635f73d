// What tests of the tools share.

#ifndef ORIGO_TOOLS_BASE_TESTING_H_
#define ORIGO_TOOLS_BASE_TESTING_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tools/base/error.h"
#include "tools/base/files.h"

namespace origo {

// Runs each test inside an empty folder of its own.
class InEmptyFolder : public testing::Test {
 protected:
  InEmptyFolder() {
    fs::create_directories(folder_);
    fs::current_path(folder_);
  }
  ~InEmptyFolder() override {
    fs::current_path(previous_);
    fs::remove_all(folder_);
  }

 private:
  fs::path previous_ = fs::current_path();
  fs::path folder_ = fs::path(testing::TempDir()) / "empty folder";
};

// Matches a function that throws an Error with `text` in its message.
inline auto FailsWith(const std::string& text) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_TESTING_H_
