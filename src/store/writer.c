#include "store/writer.h"

#include "base/date.h"
#include "base/memory.h"
#include "findings/findings.h"
#include "store/db.h"
#include "store/inserter.h"
#include "store/outline.h"
#include "store/rows.h"
#include "store/signposts.h"

#include <math.h>
#include <stdlib.h>

struct writer {
	struct store *store;
	int64_t run_id, kept, revision;
	struct run run;
	struct analysis *analysis;
	struct outline outline;
	struct signposts *signposts;
};

struct writer *writer_new(struct store *store, int64_t run_id, int64_t kept)
{
	struct writer *writer = xcalloc(1, sizeof *writer);

	*writer = (struct writer){ store, run_id, kept };
	run_init(&writer->run, &(struct run_origin){ run_id });
	writer->analysis = analysis_new(&writer->run);
	outline_init(&writer->outline);
	rows_delete_from(store->rows, event_id(run_id, kept));
	writer->signposts = signposts_new(store, run_id);
	return writer;
}

void writer_take(struct writer *writer, const struct event *event)
{
	int64_t position = writer->outline.event_count, id = event_id(writer->run_id, position);
	struct derived derived;

	if (position > MAX_POSITION)
		db_fail_because(writer->store, "a run cannot have more than 2^32 events");
	run_learn(&writer->run, event);
	if (!is_seam(event))
		analysis_take(writer->analysis, event, &derived);
	signposts_take(writer->signposts, id, event);
	outline_take(&writer->outline, event);
	if (position >= writer->kept)
		inserter_add(writer->store->inserter, id, event, &derived);
}

static void write_description(struct writer *writer)
{
	const struct run *run = &writer->run;
	const struct outline *outline = &writer->outline;

	db_do(writer->store, "describe_run", "itittitttttiiiiiiiiti", writer->run_id, run->host,
	      run->facts[FACT_PID], collector_names[run->collector], log_format_names[run->format],
	      run->jdk, run->version, run->logged_flags, run->given_flags, run->first_file,
	      outline->last_file, run->facts[FACT_FROM_START],
	      known_or(run->facts[FACT_STARTED_AT], outline->start_wall_ns), outline->first_time_ns,
	      outline->last_time_ns, outline->first_wall_ns, outline->last_wall_ns,
	      outline->event_count, outline->action_count, PACKAGE_VERSION, outline->break_count);
}

static void write_figures(struct writer *writer, const struct diagnosis *diagnosis)
{
	db_do(writer->store, "drop_figures", "i", writer->run_id);
	for (size_t i = 0; i < FIGURE_COUNT; i++) {
		enum figure_unit unit = figure_table[i].unit;
		bool whole = unit == UNIT_COUNT || unit == UNIT_BYTES || unit == UNIT_BOOL;
		double value = diagnosis->figures[i];

		if (isfinite(value))
			db_do(writer->store, whole ? "add_whole_figure" : "add_figure", "itd",
			      writer->run_id, figure_table[i].name, whole ? round(value) : value);
	}
}

static void write_findings(struct writer *writer, const struct diagnosis *diagnosis)
{
	db_do(writer->store, "drop_findings", "i", writer->run_id);
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];
		const struct citation *at = &finding->citation;

		db_do(writer->store, "add_finding", "iittttttitti", writer->run_id, (int64_t)i + 1,
		      finding->id, severity_names[finding->severity], finding->message,
		      finding->evidence, finding->remedy, finding->caused_by, at->uptime_ns,
		      known(at->wall_ns) ? date_text(at->wall_ns).text : NULL, at->file,
		      at->file ? at->line : UNKNOWN);
	}
}

void writer_flush(struct writer *writer)
{
	struct diagnosis *diagnosis = findings_diagnose(writer->analysis);

	inserter_flush(writer->store->inserter);
	signposts_flush(writer->signposts);
	write_description(writer);
	write_figures(writer, diagnosis);
	write_findings(writer, diagnosis);
	diagnosis_free(diagnosis);
	writer->revision = db_number(writer->store, "revision", "i", writer->run_id);
}

bool writer_is_current(const struct writer *writer)
{
	return db_number(writer->store, "revision", "i", writer->run_id) == writer->revision;
}

void writer_free(struct writer *writer)
{
	if (!writer)
		return;
	analysis_free(writer->analysis);
	run_release(&writer->run);
	signposts_free(writer->signposts);
	free(writer);
}
