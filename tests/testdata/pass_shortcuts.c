// FileCheck's expectations of an optimised fuzzing build.

void use(int* value);
void act(void);

// CHECK-LABEL: define {{.*}} @compares(
// CHECK: [[LEVEL:%.*]] = load volatile i8, ptr @__origo_tracing
// CHECK-NEXT: icmp uge i8 [[LEVEL]], 1
// CHECK-NOT: __msan_param_tls
// CHECK: call void @__sanitizer_cov_trace_const_cmp4(
// CHECK: [[LEVEL:%.*]] = load volatile i8, ptr @__origo_tracing
// CHECK-NEXT: icmp uge i8 [[LEVEL]], 2
// CHECK: call void @__sanitizer_cov_trace_const_cmp1(
void compares(const int* wide, const char* narrow) {
  if (*wide == 123456 && *narrow == 'x') act();
}

// CHECK-LABEL: define {{.*}} @has_a_local(
// CHECK: call void @__msan_set_alloca_origin_with_descr(
// CHECK: store <2 x i32>
void has_a_local(void) {
  int pair[2];
  use(pair);
}

// One check of the pointer serves both stores, and only the report loads its
// origin.
// CHECK-LABEL: define {{.*}} @checks_once(
// CHECK: [[ORIGIN:%.*]] = load i32
// CHECK-NEXT: call preserve_mostcc void @__origo_read(i32 [[ORIGIN]])
// CHECK-NOT: @__origo_read
// CHECK: ret void
void checks_once(volatile int** pointer) {
  volatile int* target = *pointer;
  target[0] = 1;
  target[1] = 2;
}

// Both fields share one translation of the address.
// CHECK-LABEL: define {{.*}} @adds_fields(
// CHECK: xor i64 {{.*}}, 87960930222080
// CHECK-NOT: 87960930222080
// CHECK: ret i64
long adds_fields(const long* fields) { return fields[1] + fields[5]; }

// Only a copy of an uninitialised value would need its stack.
// CHECK-LABEL: define {{.*}} @only_copies(
// CHECK-NOT: __origo_{{ring|context}}
// CHECK: call {{.*}} @__msan_chain_origin(
void only_copies(int* to, const int* from) { *to = *from; }

// The call may change the origin, which must be loaded before it.
// CHECK-LABEL: define {{.*}} @checks_after_a_call(
// CHECK: [[ORIGIN:%.*]] = load i32
// CHECK: call void @act(
// CHECK: call preserve_mostcc void @__origo_read(i32 [[ORIGIN]])
void checks_after_a_call(volatile int* volatile* pointer) {
  volatile int* target = *pointer;
  act();
  *target = 1;
}
