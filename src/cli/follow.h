/* The loop of `ingest --follow`. */
#ifndef GCSIFT_CLI_FOLLOW_H
#define GCSIFT_CLI_FOLLOW_H

#include "cli/progress.h"
#include "store/ingest.h"

/*
 * Feeds the sink, which leads to the ingest, from each of the logs, and commits as they grow.
 * Returns after a last commit, at SIGINT or SIGTERM or when every input was a pipe that ended.
 */
int follow_logs(const char *const *paths, size_t count, struct sink *sink, struct ingest *ingest,
		struct progress *progress, struct error *err);

#endif
