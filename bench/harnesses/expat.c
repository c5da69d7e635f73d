// Parses XML with namespaces.

#include <expat.h>
#include <stdint.h>

static void OnElement(void* count, const XML_Char* name,
                      const XML_Char** attributes) {
  *(int*)count += name[0] + (attributes[0] != NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  int count = 0;
  XML_Parser parser = XML_ParserCreateNS(NULL, '|');
  // Otherwise each parser asks the kernel for one.
  XML_SetHashSalt(parser, 1);
  XML_SetUserData(parser, &count);
  XML_SetStartElementHandler(parser, OnElement);
  XML_Parse(parser, (const char*)data, (int)size, XML_TRUE);
  XML_ParserFree(parser);
  return 0;
}
