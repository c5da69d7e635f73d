// Correct C++ that libstdc++ would make MemorySanitizer report.

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <unordered_set>
#include <vector>

struct Base {
  virtual ~Base() = default;
};
struct Derived : Base {};

volatile size_t sink;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  std::map<std::string, int> counts;
  std::stringstream stream;
  while (provider.remaining_bytes() > 0) {
    const std::string word = provider.ConsumeRandomLengthString(40);
    stream << word << ' ' << ++counts[word] << ' ' << 0.5 << '\n';
  }
  std::unordered_set<std::string> words;
  for (std::string word; stream >> word;) {
    try {
      sink = std::stoi(word);
    } catch (const std::exception& error) {
      words.insert(word + error.what());
    }
  }
  std::vector<std::string> sorted(words.begin(), words.end());
  std::sort(sorted.begin(), sorted.end());
  const std::shared_ptr<Base> base = std::make_shared<Derived>();
  if (std::dynamic_pointer_cast<Derived>(base) && size % 64 == 1) {
    std::thread([&] { sink = sorted.size(); }).join();
  }
  return 0;
}
