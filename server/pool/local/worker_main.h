/* The worker's side: a process that reads jobs on standard input and writes results. */
#pragma once

/* What `koth` is given as its first argument, to be a worker. */
#define WORKER_ARGUMENT "--sandbox-worker"
#define WORKER_UNCONFINED "unconfined"

int worker_main(int argument_count, char *arguments[]);
