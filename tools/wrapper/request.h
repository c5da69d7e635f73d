// What a command line for clang asks for, as far as the wrapper must know.

#ifndef ORIGO_TOOLS_WRAPPER_REQUEST_H_
#define ORIGO_TOOLS_WRAPPER_REQUEST_H_

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace origo {

class Request {
 public:
  // Looks into response files (@FILE) too.
  explicit Request(const std::vector<std::string>& arguments);

  bool Has(std::string_view flag) const;
  bool HasPrefix(std::string_view prefix) const;

  // What -fsanitize= turned on and -fno-sanitize= did not turn off again.
  bool Sanitizes(const std::string& name) const;
  // Whether any sanitizer but libFuzzer was named, to turn it on or to turn
  // MemorySanitizer off.
  bool ChoosesSanitizer() const { return chooses_sanitizer_; }
  // Whether any of UndefinedBehaviorSanitizer's checks is on.
  bool ChecksUndefinedBehavior() const;
  // Whether any sanitizer but libFuzzer is on.
  bool HasSanitizer() const;
  bool RecoversFromReads() const { return recovers_; }

  // The arguments, with those of response files in their places.
  const std::vector<std::string>& expanded() const { return expanded_; }

  bool HasInput() const { return has_input_; }
  bool Links() const;
  bool LinksProgram() const;

 private:
  void Read(const std::string& argument, int depth);
  void ReadSanitizers(std::string_view argument);

  std::vector<std::string> expanded_;
  std::vector<std::string> words_;
  std::set<std::string> sanitizers_;
  bool chooses_sanitizer_ = false;
  bool recovers_ = false;
  bool has_input_ = false;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_WRAPPER_REQUEST_H_
