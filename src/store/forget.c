#include "store/forget.h"

#include "store/db.h"
#include "store/row_read.h"
#include "store/trim.h"
#include "store/writer.h"

#include <stdlib.h>

static void trim(struct store *store, int64_t run_id, int64_t date_ns, struct forgotten *forgotten)
{
	struct names pool = { 0 };
	struct spool spool = { 0 };
	struct event_totals before;
	struct event_buffer run;

	buffer_init(&run, &spool, &pool);
	rows_load(store->row_reader, event_id(run_id, 0), &run);
	before = run.totals;
	trim_run(&run, date_ns);
	if (run.totals.gc_event_count < before.gc_event_count) {
		struct writer *writer = writer_new(store, run_id, 0);
		struct buffer_reader *reader = buffer_reader_new(&run);

		for (const struct event *event; (event = buffer_read(reader));)
			writer_take(writer, event);
		writer_flush(writer);
		writer_free(writer);
		buffer_reader_free(reader);
		forgotten->trimmed_run_count++;
		forgotten->trimmed_pause_count +=
			before.counts[EVENT_PAUSE] - run.totals.counts[EVENT_PAUSE];
	}
	db_check_spool(store, &spool);
	buffer_release(&run);
	spool_release(&spool);
	names_release(&pool);
}

int history_forget(struct store *store, struct selection selection, bool trims,
		   struct forgotten *forgotten, struct error *err)
{
	int64_t date_ns = selection.ended_before_ns;
	struct run_ids ids = { 0 };

	db_begin_write(store);
	history_select(store, selection, &ids, err);
	*forgotten = (struct forgotten){ (int64_t)ids.count };
	for (size_t i = 0; i < ids.count; i++) {
		forgotten->pause_count +=
			known_or(db_number(store, SQL_PAUSE_COUNT, db_int(ids.items[i])), 0);
		history_drop_run(store, ids.items[i]);
	}
	ids.count = 0;
	selection.ended_before_ns = INT64_MAX;
	if (trims)
		history_select(store, selection, &ids, err);
	for (size_t i = 0; i < ids.count; i++) {
		int64_t cut_ns =
			db_number(store, SQL_TRIM_DATE, db_int(ids.items[i]), db_int(date_ns));

		forgotten->undated_run_count += !known(cut_ns);
		if (cut_ns > 0)
			trim(store, ids.items[i], cut_ns, forgotten);
	}
	db_do(store, SQL_RELEASE_SPACE);
	free(ids.items);
	return db_end(store, err);
}
