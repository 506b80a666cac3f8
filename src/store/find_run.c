#include "store/find_run.h"

#include "base/memory.h"
#include "input/rotated_name.h"
#include "store/db.h"
#include "store/event_equal.h"
#include "store/event_lookup.h"
#include "store/run_index.h"
#include "store/stretch.h"

#include <stdlib.h>

#define FILTER_BITS (1 << 22)
/* The first anchor of a log may be cut, or be part of a pause that began before it. */
#define SOUGHT_ANCHORS 3

/* A row of SQL_STORED_RUNS. Its strings are in the pool. */
struct stored_run {
	int64_t id;
	const char *host, *logged_host, *format, *folder, *first_file;
	int64_t pid, from_start, start_wall_ns, first_time_ns, last_time_ns, first_wall_ns;
	int64_t event_count, gc_event_count, break_count, pause_count;
	bool is_claimed;
	struct run_edge *head, *tail; /* read at their first use */
};

struct run_finder {
	struct lookup lookup;
	struct sought_run *sought;
	size_t sought_count;
	/* As they were when the transaction began, by id. */
	struct stored_run *items;
	size_t count, capacity;
};

static const char *text_at(struct run_finder *finder, sqlite3_stmt *row, int column)
{
	const char *text = db_column_text(row, column);

	return text ? names_intern(finder->lookup.pool, span_of(text)) : NULL;
}

struct run_finder *finder_new(struct store *store, struct names *pool, struct sought_run *runs,
			      size_t count)
{
	struct run_finder *finder = xcalloc(1, sizeof *finder);
	sqlite3_stmt *row = db_start(store, SQL_STORED_RUNS);

	*finder = (struct run_finder){ { store, pool }, runs, count };
	while (db_row(store, row))
		*APPEND(finder) = (struct stored_run){
			db_column_number(row, 0),  text_at(finder, row, 1),
			text_at(finder, row, 2),   text_at(finder, row, 3),
			text_at(finder, row, 4),   text_at(finder, row, 5),
			db_column_number(row, 6),  db_column_number(row, 7),
			db_column_number(row, 8),  db_column_number(row, 9),
			db_column_number(row, 10), db_column_number(row, 11),
			db_column_number(row, 12), db_column_number(row, 13),
			db_column_number(row, 14), db_column_number(row, 15),
		};
	return finder;
}

static int compare_ids(const void *id, const void *run)
{
	int64_t a = *(const int64_t *)id, b = ((const struct stored_run *)run)->id;

	return (a > b) - (a < b);
}

void finder_claim(struct run_finder *finder, int64_t run_id)
{
	struct stored_run *stored = finder->count ? bsearch(&run_id, finder->items, finder->count,
							    sizeof *stored, compare_ids)
						  : NULL;

	if (stored)
		stored->is_claimed = true;
}

void finder_free(struct run_finder *finder)
{
	if (!finder)
		return;
	for (size_t i = 0; i < finder->count; i++) {
		free(finder->items[i].head);
		free(finder->items[i].tail);
	}
	free(finder->items);
	free(finder);
}

/* Names are stored as they were given, and the same name in two folders is two files. */
static const char *path_of(struct run_finder *finder, const char *folder, const char *file)
{
	char *path;

	if (!file || *file == '/' || rotated_name_of(file).is_pipe)
		return file ? file : "-";
	while (span_starts(span_of(file), "./"))
		file += strlen("./");
	path = xasprintf("%s/%s", folder ? folder : finder->lookup.store->working_folder, file);
	file = names_intern(finder->lookup.pool, span_of(path));
	free(path);
	return file;
}

static void describe(struct run_finder *finder, struct sought_run *run)
{
	struct buffer_reader *reader;
	const struct event *event;
	const char *first_file = NULL;

	if (run->is_described)
		return;
	run->is_described = true;
	segment_init(&run->segment);
	for (reader = buffer_reader_new(run->buffer); (event = buffer_read(reader));) {
		segment_take(&run->segment, event);
		first_file = first_file ? first_file : event->place.file;
		if (event->type == EVENT_FACT && event->fact.key == FACT_HOST && event->fact.text)
			run->logged_host =
				names_intern(finder->lookup.pool, span_of(event->fact.text));
	}
	buffer_reader_free(reader);
	run->segment.start_is_given = known(run->buffer->totals.given_start_ns);
	run->first_path = path_of(finder, NULL, first_file);
	run->last_path = path_of(finder, NULL, run->buffer->totals.last_place.file);
}

static bool texts_agree(const char *a, const char *b)
{
	return !a || !b || strcmp(a, b) == 0;
}

/* Spares reading the events of the many runs that have nothing to do with this one. */
static bool may_be_same_jvm(const struct stored_run *stored, const struct sought_run *run)
{
	const struct jvm_identity *jvm = &run->segment.jvm;
	int64_t start_ns = run->buffer->totals.start_wall_ns;

	return may_be_equal(stored->pid, jvm->pid) &&
	       (may_be_equal(stored->start_wall_ns, start_ns) ||
		lies_within(stored->start_wall_ns, start_ns, GIVEN_DATE_SLACK_NS)) &&
	       texts_agree(stored->host, run->host) &&
	       texts_agree(stored->logged_host, run->logged_host) &&
	       texts_agree(stored->format, log_format_names[jvm->format]);
}

/* Two that both have the JVM's first collections share a landmark, unless one ends in the first. */
static bool have_other_starts(const struct stored_run *stored, const struct sought_run *run)
{
	const struct event_totals *totals = &run->buffer->totals;

	return stored->from_start == 1 && stored->pause_count > 1 && run->segment.from_jvm_start &&
	       totals->counts[EVENT_PAUSE] > 1 &&
	       known_or(minus(min_known(stored->last_time_ns, totals->last_time_ns),
			      max_known(stored->first_time_ns, totals->first_time_ns)),
			NS_PER_S) > STAMP_SLACK_NS;
}

static void look_up_landmarks(struct run_finder *finder, const struct sought_run *run,
			      const struct event *event, struct run_ids *ids)
{
	struct store *store = finder->lookup.store;
	sqlite3_stmt *row =
		db_start(store, SQL_LANDMARKS_AT, db_int(event_key(event)), db_text(run->host),
			 db_text(log_format_names[run->segment.jvm.format]));
	struct stored_event stored;

	while (db_row(store, row)) {
		int64_t id = db_column_number(row, 0);

		if (!run_ids_have(ids, run_of_event(id)) &&
		    lookup_from(&finder->lookup, event->type, id, &stored) &&
		    proves_same_run(&stored.event, event))
			*APPEND(ids) = run_of_event(id);
	}
}

static unsigned char *filter_of_landmarks(struct store *store)
{
	unsigned char *filter = xcalloc(FILTER_BITS / 8, 1);
	sqlite3_stmt *row = db_start(store, SQL_LANDMARK_KEYS);

	while (db_row(store, row)) {
		uint64_t bit = (uint64_t)db_column_number(row, 0) % FILTER_BITS;

		filter[bit / 8] |= 1U << bit % 8;
	}
	return filter;
}

void find_by_landmarks(struct run_finder *finder, struct sought_run *run, struct run_ids *ids)
{
	struct store *store = finder->lookup.store;
	size_t run_count = finder->count + finder->sought_count;
	struct buffer_reader *reader;
	const struct event *event;
	unsigned char *filter = NULL;

	if (!known(db_number(store, SQL_LAST_RUN)))
		return;
	describe(finder, run);
	/* Reading the landmarks of one run costs about as much as a query for one event. */
	if (run->buffer->totals.gc_event_count > 100 + (int64_t)run_count)
		filter = filter_of_landmarks(store);
	for (reader = buffer_reader_new(run->buffer); (event = buffer_read(reader));) {
		uint64_t bit = (uint64_t)event_key(event) % FILTER_BITS;

		if (is_gc_event(event->type) && (!filter || filter[bit / 8] >> bit % 8 & 1))
			look_up_landmarks(finder, run, event, ids);
	}
	buffer_reader_free(reader);
	free(filter);
	rows_stop(store->row_reader);
}

static bool has_event(struct run_finder *finder, const struct stored_run *stored,
		      const struct event *event)
{
	return known_or(minus(stored->last_time_ns, event->time_ns), 0) >= -STAMP_SLACK_NS &&
	       known_or(minus(event_end_ns(event), stored->first_time_ns), 0) >= -STAMP_SLACK_NS &&
	       run_index_may_hold(finder->lookup.store, stored->id, event) &&
	       lookup_event(&finder->lookup, stored->id, event);
}

void find_by_digests(struct run_finder *finder, struct sought_run *run, struct run_ids *ids)
{
	enum event_type type = anchor_type_of(&run->buffer->totals, &run->buffer->totals);
	struct buffer_reader *reader;
	const struct event *event;

	if (finder->count == 0)
		return;
	describe(finder, run);
	reader = buffer_reader_new(run->buffer);
	for (int sought = 0; sought < SOUGHT_ANCHORS && (event = buffer_read(reader));) {
		if (!is_gc_event(event->type) || (type == EVENT_PAUSE && event->type != type))
			continue;
		sought++;
		for (struct stored_run *stored = finder->items;
		     stored < finder->items + finder->count; stored++)
			if ((!have_other_starts(stored, run) ||
			     run->buffer->totals.first_time_ns >
				     plus(stored->first_time_ns, STAMP_SLACK_NS)) &&
			    may_be_same_jvm(stored, run) && !run_ids_have(ids, stored->id) &&
			    has_event(finder, stored, event))
				*APPEND(ids) = stored->id;
	}
	buffer_reader_free(reader);
	rows_stop(finder->lookup.store->row_reader);
}

/* A JVM's first event, if it is no pause, may be no more than what the parser made of a cut record.
 */
static bool begins_alike(struct run_finder *finder, const struct stored_run *stored,
			 const struct sought_run *run)
{
	const struct event_totals *totals = &run->buffer->totals;
	bool is_header = totals->gc_event_count == 0 && totals->counts[EVENT_UNREAD] <= 1 &&
			 totals->last_time_ns <= stored->last_time_ns;

	if (stored->from_start == 1 && !run->segment.from_jvm_start &&
	    !known(stored->first_time_ns) && totals->counts[EVENT_PAUSE] > 0)
		return false;
	return (is_header || (stored->gc_event_count <=
				      (stored->from_start == 1 && run->segment.from_jvm_start) &&
			      stored->pause_count <= 0)) &&
	       may_be_equal(stored->first_time_ns, totals->first_time_ns) &&
	       (may_be_equal(stored->first_wall_ns, totals->first_wall_ns) ||
		run->segment.start_is_given) &&
	       same_rotated_set(path_of(finder, stored->folder, stored->first_file),
				run->first_path);
}

int64_t find_by_header(struct run_finder *finder, struct sought_run *run)
{
	const struct stored_run *best = NULL;

	for (size_t i = 0; i < finder->count; i++) {
		const struct stored_run *stored = &finder->items[i];

		describe(finder, run);
		if (!stored->is_claimed && may_be_same_jvm(stored, run) &&
		    begins_alike(finder, stored, run) &&
		    (!best || stored->gc_event_count < best->gc_event_count))
			best = stored;
	}
	return best ? best->id : UNKNOWN;
}

/* The part of the stored run that would lie next to the sought one. NULL if none could. */
static const struct run_edge *edge_of(struct run_finder *finder, struct stored_run *stored,
				      const struct sought_run *run, bool comes_before,
				      struct run_edge *inner)
{
	const struct segment *segment = &run->segment;
	struct run_edge **outer = comes_before ? &stored->tail : &stored->head, *edge = inner;
	int64_t id = stored->break_count ? db_number(finder->lookup.store, SQL_BREAK_AT,
						     db_int(event_id(stored->id, 0)),
						     db_int(segment->first.time_ns),
						     db_int(known_or(segment->first.pause_end_ns,
								     segment->first.time_ns)),
						     db_int(segment->ids.highest))
					 : UNKNOWN;

	if (!known(id)) {
		if (comes_before ? minus(stored->last_time_ns, segment->last.time_ns) > NS_PER_S
				 : minus(segment->first.time_ns, stored->first_time_ns) > NS_PER_S)
			return NULL;
		if (*outer)
			return *outer;
		edge = *outer = xcalloc(1, sizeof **outer);
		id = event_id(stored->id, comes_before ? stored->event_count : 0);
	}
	lookup_edge(&finder->lookup, id, comes_before, edge);
	edge->file = path_of(finder, stored->folder, edge->file);
	return edge;
}

static struct succession succession_of(const struct run_edge *edge, const struct sought_run *run,
				       bool comes_before)
{
	struct rotated_name stored = rotated_name_of(edge->file);
	struct rotated_name sought =
		rotated_name_of(comes_before ? run->first_path : run->last_path);

	return comes_before ? segment_succession(&edge->segment, &run->segment,
						 rotation_nearness(&stored, &sought))
			    : segment_succession(&run->segment, &edge->segment,
						 rotation_nearness(&sought, &stored));
}

/* The stored run must choose this one too, among the runs of the input. */
static bool is_mutual(struct run_finder *finder, const struct stored_run *stored,
		      const struct run_edge *edge, const struct sought_run *run, bool comes_before)
{
	struct neighbour *rivals = xcalloc(finder->sought_count, sizeof *rivals);
	bool is_chosen;

	for (size_t i = 0; i < finder->sought_count; i++) {
		struct sought_run *rival = &finder->sought[i];

		describe(finder, rival);
		rivals[i].segment = &rival->segment;
		if (may_be_same_jvm(stored, rival))
			rivals[i].succession = succession_of(edge, rival, comes_before);
	}
	is_chosen = segment_choose(rivals, finder->sought_count, !comes_before) ==
		    &rivals[run - finder->sought];
	free(rivals);
	return is_chosen;
}

struct neighbour_run find_neighbour(struct run_finder *finder, struct sought_run *run,
				    bool comes_before)
{
	struct {
		struct fitting_run {
			const struct stored_run *stored;
			struct run_edge edge;
			struct succession succession;
		} * items;
		size_t count, capacity;
	} fits = { 0 };
	const struct neighbour *best;
	struct neighbour *rivals;
	struct neighbour_run found = { UNKNOWN };

	for (size_t i = 0; i < finder->count; i++) {
		struct stored_run *stored = &finder->items[i];
		const struct run_edge *edge;
		struct succession succession;
		struct run_edge inner;

		describe(finder, run);
		if (stored->is_claimed || have_other_starts(stored, run) ||
		    !may_be_same_jvm(stored, run) ||
		    !(edge = edge_of(finder, stored, run, comes_before, &inner)))
			continue;
		succession = succession_of(edge, run, comes_before);
		if (succession.kind != UNRELATED)
			*APPEND(&fits) = (struct fitting_run){ stored, *edge, succession };
	}
	rivals = xcalloc(fits.count + 1, sizeof *rivals);
	for (size_t i = 0; i < fits.count; i++)
		rivals[i] =
			(struct neighbour){ &fits.items[i].edge.segment, fits.items[i].succession };
	best = segment_choose(rivals, fits.count, comes_before);
	for (size_t i = 0; i < fits.count; i++)
		if (best == &rivals[i] &&
		    is_mutual(finder, fits.items[i].stored, &fits.items[i].edge, run, comes_before))
			found = (struct neighbour_run){ fits.items[i].stored->id,
							fits.items[i].edge.position };
	free(rivals);
	free(fits.items);
	return found;
}
