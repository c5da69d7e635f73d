// Indexes random words with the standard containers.

#include <cstdio>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

size_t IndexOneText(std::minstd_rand& random) {
  std::map<std::string, std::vector<int>> index;
  for (int position = 0; position < 2000; ++position) {
    const std::string word(random() % 40,
                           static_cast<char>('a' + random() % 26));
    index[word + "s"].push_back(position);
  }
  std::vector<std::string> lines;
  for (const auto& [word, positions] : index) {
    std::string line = word;
    for (const int position : positions) line += " " + std::to_string(position);
    lines.push_back(line);
  }
  return lines.size() + lines.back().size();
}

}  // namespace

int main() {
  std::minstd_rand random(1);
  size_t sum = 0;
  for (int round = 0; round < 150; ++round) sum += IndexOneText(random);
  std::printf("%zu\n", sum);
}
