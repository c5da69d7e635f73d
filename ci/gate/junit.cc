#include "ci/gate/formats.h"

#include <fmt/core.h>
#include <tinyxml2.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tools/base/text.h"

namespace origo {
namespace {

void OpenCase(tinyxml2::XMLPrinter& xml, const Verdict& verdict,
              const std::string& name) {
  xml.OpenElement("testcase");
  xml.PushAttribute("classname", Printable(verdict.target).c_str());
  xml.PushAttribute("name", Printable(name).c_str());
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
    xml.PushAttribute("name", Printable(verdict.target).c_str());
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
    const std::string message = Printable(fmt::format(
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
        xml.PushAttribute("type", Printable(result.rule).c_str());
    }
    xml.PushText(Printable(text).c_str());
    xml.CloseElement();
    xml.CloseElement();
  }
  xml.CloseElement();
  xml.CloseElement();
  return xml.CStr();
}

}  // namespace origo
