// Ten findings, chosen by the first byte. Some share a use, and some an origin.

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static volatile int sink;
static int* volatile escaped;
static int* volatile null;

static void* xmalloc(size_t size) { return escaped = malloc(size); }
static int* make_header(void) { return xmalloc(4); }
static int* make_body(void) { return xmalloc(8); }
static int* make_trailer(void) { return escaped = malloc(12); }

static void use_first(void) {
  if (*escaped == 1) sink = 1;
}

static void use_second(void) {
  if (*escaped == 2) sink = 2;
}

static void with_locals(int which) {
  int length, width;
  escaped = which ? &length : &width;
  use_first();
}

static void one_caller(void) { use_second(); }
static void other_caller(void) { use_second(); }

static void write_null(void) { *null = 1; }
static void check_size(size_t size) { assert(size == 0); }
static void divide(int by) { sink = 100 / by; }

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  int* block = NULL;
  switch (data[0]) {
    case '0':
      block = make_header();
      use_first();
      break;
    case '1':
      block = make_body();
      use_first();
      break;
    case '2':
      block = make_header();
      use_second();
      break;
    case '3':
      block = make_trailer();
      one_caller();
      break;
    case 'x':  // The same bug as '3'.
      block = make_trailer();
      other_caller();
      break;
    case '4':
      with_locals(0);
      break;
    case '5':
      with_locals(1);
      break;
    case '6':
      write_null();
      break;
    case '7':
      check_size(size);
      break;
    case '8':
      sink = 0;
      divide(sink);
      break;
    case '9':
      abort();
    default:
      break;
  }
  free(block);
  return 0;
}
