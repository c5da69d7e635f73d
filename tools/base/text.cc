#include "tools/base/text.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/SHA1.h>

namespace origo {

std::string Printable(std::string_view text) {
  std::string printable;
  const auto* byte = reinterpret_cast<const llvm::UTF8*>(text.data());
  for (const llvm::UTF8* end = byte + text.size(); byte < end;) {
    const llvm::UTF8* next = byte;
    llvm::UTF32 code = 0;
    const bool valid =
        llvm::convertUTF8Sequence(&next, end, &code, llvm::strictConversion) ==
        llvm::conversionOK;
    const bool control = (code < ' ' && code != '\t' && code != '\n') ||
                         (code >= 0x7f && code < 0xa0) || code == 0xfffe ||
                         code == 0xffff;
    if (valid && !control) {
      printable.append(byte, next);
      byte = next;
    } else {
      printable += fmt::format("\\x{:02x}", *byte++);
    }
  }
  return printable;
}

std::string Sha1(std::string_view bytes) {
  return llvm::toHex(llvm::SHA1::hash(llvm::arrayRefFromStringRef(bytes)),
                     /*LowerCase=*/true);
}

}  // namespace origo
