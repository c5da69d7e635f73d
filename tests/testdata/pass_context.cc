// FileCheck's expectations of the calling context, at every level.

#include <setjmp.h>
#include <stdlib.h>

// CHECK-NOT: @__msan_keep_going
// CHECK-DAG: @__origo_ring = external {{.*}}thread_local(localexec)
// CHECK-DAG: @origo.bias = linkonce_odr hidden global i64 0, comdat

extern "C" {

void may_throw();

// CHECK-LABEL: define {{.*}} @allocates(
// CHECK-SAME: #[[APART:[0-9]+]]
// CHECK: [[FRAME:%.*]] = call ptr @llvm.frameaddress
// CHECK: call preserve_mostcc i64 @__origo_context_resync(ptr [[FRAME]],
// CHECK: mul i64 {{.*}}, 1540483491
// CHECK-COUNT-3: store volatile i64
// CHECK: call {{.*}} @malloc(
// CHECK: store volatile i64 0,
// CHECK-NEXT: @llvm.threadlocal.address.p0(ptr {{.*}}@__origo_ring)
// CHECK: ret ptr
void* allocates(size_t size) { return malloc(size); }

// CHECK-LABEL: define {{.*}} @cannot_reach_the_runtime(
// CHECK-NOT: __origo_{{ring|context}}
// CHECK: ret i32
int cannot_reach_the_runtime() { return 7; }

// CHECK-LABEL: define {{.*}} @catches(
// CHECK: landingpad
// CHECK-NOT: @__cxa_begin_catch
// CHECK-COUNT-3: store volatile i64
// CHECK: @__cxa_begin_catch
void catches() {
  try {
    may_throw();
  } catch (...) {
  }
}

// CHECK-LABEL: define {{.*}} @returns_twice(
// CHECK: call {{.*}} @_setjmp(
// CHECK-COUNT-3: store volatile i64
// CHECK: call {{.*}} @may_throw(
void returns_twice(jmp_buf target) {
  if (setjmp(target) == 0) may_throw();
}

// CHECK-LABEL: define {{.*}} @jumps(
// CHECK: store volatile i64 0,
// CHECK: call {{.*}} @longjmp(
void jumps(jmp_buf target) { longjmp(target, 1); }

// CHECK-LABEL: define {{.*}} @reads(
// CHECK-NOT: __msan_warning
// CHECK: call preserve_mostcc void @__origo_read(
void reads(const int* value) {
  if (*value == 3) may_throw();
}
}

// CHECK: define internal void @origo.module_ctor()
// CHECK-NEXT: call void @__origo_module_init(ptr @origo.bias)
// CHECK: attributes #[[APART]] = { {{.*}}noinline
