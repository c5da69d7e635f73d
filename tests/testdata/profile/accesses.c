// What the pass instruments, for FileCheck.
// clang-format off

#include <stddef.h>
#include <string.h>

// HEAP: mixed: instrumented 1 reads and 1 writes; skipped 2 stack reads and 1 stack writes
// STACK: mixed: instrumented 3 reads and 2 writes; skipped 0 stack reads and 0 stack writes
// IR-LABEL: define {{.*}} @mixed(
// IR-HEAP-COUNT-2: lshr i64 %{{.*}}, 6
// IR-STACK-COUNT-3: lshr i64 %{{.*}}, 6
// IR-NOT: lshr
// IR-NOT: call {{.*}} @__origo
// IR: ret void
void mixed(int* to, const int* from) {
  volatile int local = *from;
  *to = local + local;
}

// BOTH: atomic: instrumented 0 reads and 1 writes
// IR-LABEL: define {{.*}} @atomic(
// IR: atomicrmw add ptr %{{.*}}, i64 1 monotonic
// IR-NEXT: atomicrmw add ptr %{{.*}}, i32 5 seq_cst
void atomic(_Atomic int* count) { *count += 5; }

// BOTH: copy: instrumented 1 reads and 1 writes
// IR-LABEL: define {{.*}} @copy(
// IR-COUNT-2: getelementptr i64, ptr inttoptr (i64 2147450880 to ptr)
// IR: call void @llvm.memcpy
void copy(char* to, const char* from, size_t size) { memcpy(to, from, size); }

// BOTH: fields: instrumented 0 reads and 3 writes
// IR-LABEL: define {{.*}} @fields(
// IR: add i64 %{{.*}}, 3
// IR-NOT: lshr
// IR: ret void
void fields(volatile int* record) { record[0] = record[1] = record[50] = 0; }
