// libFuzzer keeps the operands of recent comparisons for one of its mutators,
// which it picks about once in 13 times. So a worker traces comparisons only in
// the execution just before that mutator runs: when libFuzzer picks it, the
// worker declines, traces the next execution, and then runs it.

#ifndef ORIGO_RUNTIME_WORKER_TRACING_H_
#define ORIGO_RUNTIME_WORKER_TRACING_H_

namespace origo {

// Decides what the execution that is about to start reports. An input that is
// only being learnt is always traced, to fill the tables of a new worker.
void ChooseTracing(bool may_skip);

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_TRACING_H_
