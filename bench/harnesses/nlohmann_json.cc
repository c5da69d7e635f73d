// Parses JSON and prints it again.

#include <cstdint>
#include <nlohmann/json.hpp>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto* text = reinterpret_cast<const char*>(data);
  try {
    nlohmann::json::parse(text, text + size).dump();
  } catch (const nlohmann::json::exception&) {
    return 0;
  }
  return 0;
}
