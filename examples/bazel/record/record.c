// The bug: a record with a name and no age keeps what malloc left there.

#include "record.h"

#include <stdlib.h>
#include <string.h>

struct record {
  const char* name;
  long age;
};

__attribute__((noinline)) struct record* parse_record(const char* text) {
  const char* name = strstr(text, "name=");
  if (name == NULL) return NULL;
  struct record* record = malloc(sizeof *record);
  record->name = name + strlen("name=");
  const char* age = strstr(text, "age=");
  if (age != NULL) record->age = strtol(age + strlen("age="), NULL, 10);
  return record;
}

int is_adult(const char* text) {
  struct record* record = parse_record(text);
  if (record == NULL) return 0;
  const int adult = record->age >= 18;
  free(record);
  return adult;
}
