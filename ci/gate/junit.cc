#include "ci/gate/formats.h"

#include <fmt/core.h>
#include <tinyxml2.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tools/base/text.h"

namespace origo {
namespace {

// XML cannot hold control characters, nor U+FFFE and U+FFFF, even escaped.
std::string XmlCharacters(std::string_view raw) {
  std::string text = Printable(raw);
  for (const char* banned : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
    for (size_t at = 0; (at = text.find(banned, at)) != std::string::npos;) {
      text[at + 2] = '\xbd';  // U+FFFD, the replacement character.
    }
  }
  return text;
}

void OpenCase(tinyxml2::XMLPrinter& xml, const Verdict& verdict,
              const std::string& name) {
  xml.OpenElement("testcase");
  xml.PushAttribute("classname", XmlCharacters(verdict.target).c_str());
  xml.PushAttribute("name", XmlCharacters(name).c_str());
}

}  // namespace

std::string JunitText(const Verdict& verdict, const Repository& repository) {
  const std::vector<Result> results = ResultsOf(verdict);
  const auto is_skipped = [](const Result& result) {
    return !result.fails && result.standing != Standing::kFixed;
  };
  tinyxml2::XMLPrinter xml;
  xml.PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
  for (const char* element : {"testsuites", "testsuite"}) {
    xml.OpenElement(element);
    xml.PushAttribute("name", XmlCharacters(verdict.target).c_str());
    xml.PushAttribute("tests", uint64_t{results.size() + 1});
    xml.PushAttribute("failures",
                      int64_t{std::ranges::count_if(results, &Result::fails)});
    xml.PushAttribute("errors", 0);
    xml.PushAttribute("skipped",
                      int64_t{std::ranges::count_if(results, is_skipped)});
  }
  // Some CI systems take a suite with no case for a failure.
  OpenCase(xml, verdict, "inputs ran");
  xml.CloseElement();
  for (const Result& result : results) {
    OpenCase(xml, verdict, result.fingerprint + " " + result.title);
    const std::string message = XmlCharacters(fmt::format(
        "{}: {}", NameOf(result.standing), Heading(result, repository)));
    std::string text = Explanation(result);
    if (result.fails && !verdict.update_command.empty()) {
      text += fmt::format("{}\n  {}\n", UpdateAdvice(verdict),
                          verdict.update_command);
    }
    if (result.standing == Standing::kFixed) {
      xml.OpenElement("system-out");
      text.insert(0, message + "\n");
    } else {
      xml.OpenElement(result.fails ? "failure" : "skipped");
      xml.PushAttribute("message", message.c_str());
      if (result.fails)
        xml.PushAttribute("type", XmlCharacters(result.rule).c_str());
    }
    xml.PushText(XmlCharacters(text).c_str());
    xml.CloseElement();
    xml.CloseElement();
  }
  xml.CloseElement();
  xml.CloseElement();
  return xml.CStr();
}

}  // namespace origo
