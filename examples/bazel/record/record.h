// Records such as "name=ada;age=36".

#ifndef RECORD_RECORD_H_
#define RECORD_RECORD_H_

#ifdef __cplusplus
extern "C" {
#endif

// 1 if the age is 18 or more, and otherwise 0.
int is_adult(const char* text);

#ifdef __cplusplus
}
#endif

#endif  // RECORD_RECORD_H_
