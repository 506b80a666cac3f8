#include "store/writer.h"

#include "base/date.h"
#include "base/memory.h"
#include "findings/findings.h"
#include "store/db.h"
#include "store/event_totals.h"
#include "store/row_read.h"
#include "store/row_write.h"
#include "store/run_index.h"

#include <math.h>
#include <stdlib.h>

struct writer {
	struct store *store;
	int64_t run_id, kept, revision;
	struct run run;
	struct analysis *analysis;
	struct event_totals totals;
	struct column_set used;
	struct run_index *index;
};

struct writer *writer_new(struct store *store, int64_t run_id, int64_t kept)
{
	struct writer *writer = xcalloc(1, sizeof *writer);

	*writer = (struct writer){ store, run_id, kept };
	run_init(&writer->run, &(struct run_origin){ run_id });
	writer->analysis = analysis_new(&writer->run);
	totals_init(&writer->totals);
	if (kept)
		writer->used = rows_used_columns(store->row_reader, run_id, 0);
	rows_delete_from(store->row_reader, event_id(run_id, kept));
	writer->index = run_index_new(store, run_id);
	return writer;
}

void writer_take(struct writer *writer, const struct event *event)
{
	int64_t position = writer->totals.event_count, id = event_id(writer->run_id, position);
	struct derived derived;

	if (position > MAX_POSITION)
		db_fail_because(writer->store, "a run cannot have more than 2^32 events");
	run_learn(&writer->run, event);
	if (!is_seam(event))
		analysis_take(writer->analysis, event, &derived);
	run_index_take(writer->index, id, event);
	totals_add(&writer->totals, event);
	if (position >= writer->kept && !(writer->store->unwanted_types >> event->type & 1))
		writer->used.bits[event->type] |=
			row_write(writer->store->row_writer, id, event, &derived);
}

static void write_description(struct writer *writer)
{
	const struct run *run = &writer->run;
	const struct event_totals *totals = &writer->totals;
	char *used = column_set_text(&writer->used);

	db_do(writer->store, SQL_DESCRIBE_RUN, db_int(writer->run_id), db_text(run->host),
	      db_int(run->facts[FACT_PID]), db_text(collector_names[run->collector]),
	      db_text(log_format_names[run->format]), db_int(run->jdk), db_text(run->version),
	      db_text(run->logged_flags), db_text(run->given_flags), db_text(run->first_file),
	      db_text(totals->last_place.file), db_int(run->facts[FACT_FROM_START]),
	      db_int(known_or(run->facts[FACT_STARTED_AT], totals->start_wall_ns)),
	      db_int(totals->first_time_ns), db_int(totals->last_time_ns),
	      db_int(totals->first_wall_ns), db_int(totals->last_wall_ns),
	      db_int(totals->event_count), db_int(totals->gc_event_count), db_text(PACKAGE_VERSION),
	      db_int(totals->break_count),
	      db_text(writer->store->access == STORE_CHANGE ? NULL : writer->store->working_folder),
	      db_text(used));
	free(used);
}

static void write_figures(struct writer *writer, const struct diagnosis *diagnosis)
{
	db_do(writer->store, SQL_DROP_FIGURES, db_int(writer->run_id));
	for (size_t i = 0; i < FIGURE_COUNT; i++) {
		enum figure_unit unit = figure_table[i].unit;
		bool whole = unit == UNIT_BOOL || (figure_is_whole(i) && unit != UNIT_BYTES_PER_S);
		double value = diagnosis->figures[i];

		if (isfinite(value))
			db_do(writer->store, SQL_ADD_FIGURE, db_int(writer->run_id),
			      db_text(figure_table[i].name),
			      whole ? db_int(llround(value)) : db_real(value));
	}
}

static void write_findings(struct writer *writer, const struct diagnosis *diagnosis)
{
	db_do(writer->store, SQL_DROP_FINDINGS, db_int(writer->run_id));
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];
		const struct citation *at = &finding->citation;

		db_do(writer->store, SQL_ADD_FINDING, db_int(writer->run_id),
		      db_int((int64_t)i + 1), db_text(finding->id),
		      db_text(severity_names[finding->severity]), db_text(finding->message),
		      db_text(finding->evidence), db_text(finding->remedy),
		      db_text(finding->caused_by), db_int(at->uptime_ns),
		      db_text(known(at->wall_ns) ? date_text(at->wall_ns).text : NULL),
		      db_text(at->file), db_int(at->file ? at->line : UNKNOWN));
	}
}

void writer_flush(struct writer *writer)
{
	struct diagnosis *diagnosis = findings_diagnose(writer->analysis);

	row_writer_flush(writer->store->row_writer);
	run_index_flush(writer->index);
	write_description(writer);
	db_do(writer->store, SQL_DROP_FINGERPRINTS, db_int(writer->run_id));
	write_figures(writer, diagnosis);
	write_findings(writer, diagnosis);
	diagnosis_free(diagnosis);
	writer->revision = db_number(writer->store, SQL_REVISION, db_int(writer->run_id));
}

bool writer_is_current(const struct writer *writer)
{
	return db_number(writer->store, SQL_REVISION, db_int(writer->run_id)) == writer->revision;
}

void writer_free(struct writer *writer)
{
	if (!writer)
		return;
	analysis_free(writer->analysis);
	run_release(&writer->run);
	run_index_free(writer->index);
	free(writer);
}
