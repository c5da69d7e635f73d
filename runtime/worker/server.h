#ifndef ORIGO_RUNTIME_WORKER_SERVER_H_
#define ORIGO_RUNTIME_WORKER_SERVER_H_

namespace origo {

// Greets the supervisor and waits for a job. If that is kServe, becomes a fork
// server, and returns only in its children. Either way `worker` then holds a
// job to do. Returns the descriptor of that job's batch, or -1.
int AwaitJob();

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_SERVER_H_
