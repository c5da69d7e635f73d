// -fmemory-profile, -fmemory-profile-stack and -fline-profile.

#ifndef ORIGO_TOOLS_WRAPPER_PROFILE_FLAGS_H_
#define ORIGO_TOOLS_WRAPPER_PROFILE_FLAGS_H_

#include <string>
#include <vector>

#include "tools/wrapper/command.h"
#include "tools/wrapper/request.h"

namespace origo {

class ProfileFlags {
 public:
  // Throws std::invalid_argument if the flags cannot go together.
  ProfileFlags(const Installation& installation, const Request& request);

  bool any() const { return heap_ || lines_; }

  // The request's `arguments` without these flags. clang has a
  // -fmemory-profile of its own.
  std::vector<std::string> Without(
      const std::vector<std::string>& arguments) const;

  // What takes their place, after the user's arguments.
  std::vector<std::string> ForClang() const;

 private:
  const Installation& installation_;
  const Request& request_;
  bool heap_ = false;
  bool stack_ = false;
  bool lines_ = false;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_WRAPPER_PROFILE_FLAGS_H_
