#include "render/openmetrics/sample_log.h"

#include "base/memory.h"
#include "base/stats.h"

#include <stdlib.h>

void sample_log_add(struct sample_log *log, int64_t at_ms, const double values[MOST_SERIES])
{
	for (size_t i = 0; i < MOST_SERIES; i++)
		if (values[i] != log->last[i] && !(isnan(values[i]) && isnan(log->last[i])))
			*APPEND(&log->pending) =
				(struct series_change){ i, log->last[i] = values[i] };
	*APPEND(&log->pending) = (struct series_change){ MOST_SERIES, to_double(at_ms) };
	if (log->pending.count >= CHANGES_PER_BLOCK)
		sample_log_flush(log);
}

void sample_log_flush(struct sample_log *log)
{
	if (log->pending.count > 0)
		*APPEND(&log->blocks) = spool_put(log->spool, (const char *)log->pending.items,
						  log->pending.count * sizeof *log->pending.items);
	log->pending.count = 0;
}

void sample_log_release(struct sample_log *log)
{
	free(log->pending.items);
	free(log->blocks.items);
}

bool sample_reader_next(struct sample_reader *reader)
{
	const struct sample_log *log = reader->log;
	const struct series_change *change;

	if (reader->next == reader->count) {
		if (reader->block == log->blocks.count ||
		    !spool_get(log->spool, log->blocks.items[reader->block],
			       (char *)reader->changes))
			return false;
		reader->count = log->blocks.items[reader->block++].length / sizeof *change;
		reader->next = 0;
	}
	while ((change = &reader->changes[reader->next++])->series < MOST_SERIES)
		reader->values[change->series] = change->value;
	reader->at_ms = to_int(change->value);
	return true;
}
