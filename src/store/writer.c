#include "store/writer.h"

#include "analysis/analysis.h"
#include "base/date.h"
#include "base/memory.h"
#include "store/db.h"
#include "store/inserter.h"
#include "store/likeness.h"
#include "store/outline.h"
#include "store/rows.h"

#include <math.h>
#include <stdlib.h>

struct landmark {
	int64_t event_id, key;
};

struct writer {
	struct store *store;
	int64_t run_id, kept, revision;
	struct run run;
	struct analysis *analysis;
	struct outline outline;

	/*
	 * Two stretches of one run that overlap share an end of one of them. So the landmarks are,
	 * for each type, the events at the ends of the run and after each break in it. An event
	 * right at an end may be cut, hence two of each.
	 */
	struct {
		struct landmark *items;
		size_t count, capacity;
	} landmarks;
	struct landmark last[EVENT_TYPE_COUNT][2];
	int since_break[EVENT_TYPE_COUNT];
};

struct writer *writer_new(struct store *store, int64_t run_id, int64_t kept)
{
	struct writer *writer = xcalloc(1, sizeof *writer);

	*writer = (struct writer){ store, run_id, kept };
	run_init(&writer->run, &(struct run_origin){ run_id });
	writer->analysis = analysis_new(&writer->run);
	outline_init(&writer->outline);
	rows_delete_from(store->rows, event_id(run_id, kept));
	db_do(store, "drop_landmarks", "i", run_id);
	return writer;
}

static void note_landmark(struct writer *writer, int64_t id, const struct event *event)
{
	const char *file = event->place.file;
	struct landmark *last = writer->last[event->type];

	if (event->type == EVENT_GAP || is_seam(event) ||
	    (file && file != writer->outline.last_file))
		memset(writer->since_break, 0, sizeof writer->since_break);
	if (!is_action(event->type))
		return;
	last[0] = last[1];
	last[1] = (struct landmark){ id, action_key(event) };
	if (writer->since_break[event->type] < 2) {
		writer->since_break[event->type]++;
		*APPEND(&writer->landmarks) = last[1];
	}
}

void writer_take(struct writer *writer, const struct event *event)
{
	int64_t position = writer->outline.event_count, id = event_id(writer->run_id, position);
	struct effect effect;

	if (position > MAX_POSITION)
		db_fail_because(writer->store, "a run cannot have more than 2^32 events");
	run_learn(&writer->run, event);
	if (!is_seam(event))
		analysis_take(writer->analysis, event, &effect);
	note_landmark(writer, id, event);
	outline_take(&writer->outline, event);
	if (position >= writer->kept)
		inserter_add(writer->store->inserter, id, event, &effect);
}

static void write_landmarks(struct writer *writer)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		for (size_t i = 0; i < 2; i++)
			if (writer->last[type][i].event_id)
				db_do(writer->store, "add_landmark", "ii",
				      writer->last[type][i].event_id, writer->last[type][i].key);
	for (size_t i = 0; i < writer->landmarks.count; i++)
		db_do(writer->store, "add_landmark", "ii", writer->landmarks.items[i].event_id,
		      writer->landmarks.items[i].key);
}

static void write_description(struct writer *writer)
{
	const struct run *run = &writer->run;
	const struct outline *outline = &writer->outline;

	db_do(writer->store, "describe_run", "itittitttttiiiiiiiit", writer->run_id, run->host,
	      run->facts[FACT_PID], collector_names[run->collector], log_format_names[run->format],
	      run->jdk, run->version, run->logged_flags, run->given_flags, run->first_file,
	      outline->last_file, run->facts[FACT_FROM_START],
	      known_or(run->facts[FACT_STARTED_AT], outline->start_wall_ns), outline->first_time_ns,
	      outline->last_time_ns, outline->first_wall_ns, outline->last_wall_ns,
	      outline->event_count, outline->action_count, PACKAGE_VERSION);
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
	struct diagnosis *diagnosis = analysis_diagnose(writer->analysis);

	inserter_flush(writer->store->inserter);
	write_landmarks(writer);
	write_description(writer);
	write_figures(writer, diagnosis);
	write_findings(writer, diagnosis);
	diagnosis_free(diagnosis);
	writer->revision = db_number(writer->store, "revision", "i", writer->run_id);
}

bool writer_resume(struct writer *writer)
{
	if (db_number(writer->store, "revision", "i", writer->run_id) != writer->revision)
		return false;
	db_do(writer->store, "drop_landmarks", "i", writer->run_id);
	return true;
}

void writer_free(struct writer *writer)
{
	if (!writer)
		return;
	analysis_free(writer->analysis);
	run_release(&writer->run);
	free(writer->landmarks.items);
	free(writer);
}
