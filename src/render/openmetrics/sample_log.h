/*
 * The values of a run's series at each sampling time. Only changes are kept, in a spool, because
 * the text groups the samples by series and so cannot be written as they come.
 */
#ifndef GCSIFT_RENDER_OPENMETRICS_SAMPLE_LOG_H
#define GCSIFT_RENDER_OPENMETRICS_SAMPLE_LOG_H

#include "analysis/diagnosis.h"
#include "base/spool.h"

#define MOST_SERIES 300
#define CHANGES_PER_BLOCK 1024

/* One that names MOST_SERIES ends a sample, and holds its time. */
struct series_change {
	size_t series;
	double value;
};

/* Starts zeroed, but for the spool, which it borrows. */
struct sample_log {
	struct spool *spool;
	double last[MOST_SERIES];
	LIST_OF(struct series_change) pending;
	LIST_OF(struct block) blocks;
};

/* The time may be UNKNOWN. */
void sample_log_add(struct sample_log *log, int64_t at_ms, const double values[MOST_SERIES]);
/* Makes all samples readable. */
void sample_log_flush(struct sample_log *log);
void sample_log_release(struct sample_log *log);

/* Starts as { log }. */
struct sample_reader {
	const struct sample_log *log;
	int64_t at_ms;
	double values[MOST_SERIES];
	size_t block, next, count;
	struct series_change changes[CHANGES_PER_BLOCK + MOST_SERIES];
};

/* Moves to the next sample. False after the last, or when the spool has failed. */
bool sample_reader_next(struct sample_reader *reader);

#endif
