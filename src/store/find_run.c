#include "store/find_run.h"

#include "base/memory.h"
#include "input/rotated_name.h"
#include "store/db.h"
#include "store/event_equal.h"
#include "store/row_read.h"
#include "store/run_index.h"
#include "store/stretch.h"

#include <stdlib.h>

#define FILTER_BITS (1 << 22)
/* The first anchor of a log may be cut, or be part of a pause that began before it. */
#define SOUGHT_ANCHORS 3
/* An edge has this many pauses or, without any, events. */
#define EDGE_LENGTH 32

/* The end of a part of a stored run, and its outermost file. */
struct run_edge {
	int64_t id;
	struct segment segment;
	const char *file;
};

/* A row of SQL_STORED_RUNS. Its strings are in the pool. */
struct stored_run {
	int64_t id;
	const char *host, *logged_host, *format, *folder, *first_file;
	int64_t pid, from_start, start_wall_ns, first_time_ns, last_time_ns, first_wall_ns;
	int64_t event_count, gc_event_count, break_count, pause_count;
	bool is_claimed;
	struct run_edge *edges[2]; /* the last read, after and before a sought run */
};

struct run_finder {
	struct store *store;
	struct names *pool;
	const struct sought_run *sought;
	size_t sought_count;
	/* As they were when the transaction began, by id. */
	struct stored_run *items;
	size_t count, capacity;
};

struct run_finder *finder_new(struct store *store, struct names *pool,
			      const struct sought_run *runs, size_t count)
{
	struct run_finder *finder = xcalloc(1, sizeof *finder);
	sqlite3_stmt *row = db_start(store, SQL_STORED_RUNS);

	*finder = (struct run_finder){ store, pool, runs, count };
	while (db_row(store, row))
		*APPEND(finder) = (struct stored_run){
			db_column_number(row, 0),
			pooled_name(pool, db_column_text(row, 1)),
			pooled_name(pool, db_column_text(row, 2)),
			pooled_name(pool, db_column_text(row, 3)),
			pooled_name(pool, db_column_text(row, 4)),
			pooled_name(pool, db_column_text(row, 5)),
			db_column_number(row, 6),
			db_column_number(row, 7),
			db_column_number(row, 8),
			db_column_number(row, 9),
			db_column_number(row, 10),
			db_column_number(row, 11),
			db_column_number(row, 12),
			db_column_number(row, 13),
			db_column_number(row, 14),
			db_column_number(row, 15),
		};
	return finder;
}

void finder_claim(struct run_finder *finder, const struct run_ids *ids)
{
	for (size_t i = 0; i < finder->count && ids->count; i++)
		finder->items[i].is_claimed |= run_ids_have(ids, finder->items[i].id);
}

void finder_free(struct run_finder *finder)
{
	if (!finder)
		return;
	for (size_t i = 0; i < finder->count; i++) {
		free(finder->items[i].edges[0]);
		free(finder->items[i].edges[1]);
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
	path = xasprintf("%s/%s", folder ? folder : finder->store->working_folder, file);
	file = names_intern(finder->pool, span_of(path));
	free(path);
	return file;
}

static bool texts_agree(const char *a, const char *b)
{
	return !a || !b || strcmp(a, b) == 0;
}

/* Spares reading the events of the many runs that have nothing to do with this one. */
static bool may_be_same_jvm(const struct stored_run *stored, const struct sought_run *run)
{
	const struct jvm_identity *jvm = &run->buffer->segment.jvm;
	int64_t start_ns = run->buffer->totals.start_wall_ns;

	return may_be_equal(stored->pid, jvm->pid) &&
	       may_lie_within(stored->start_wall_ns, start_ns, GIVEN_DATE_SLACK_NS) &&
	       texts_agree(stored->host, run->host) &&
	       texts_agree(stored->logged_host, run->buffer->logged_host) &&
	       texts_agree(stored->format, log_format_names[jvm->format]);
}

/* Two that both have the JVM's first collections share a landmark, unless one ends in the first. */
static bool have_other_starts(const struct stored_run *stored, const struct sought_run *run)
{
	const struct event_totals *totals = &run->buffer->totals;

	return stored->from_start == 1 && stored->pause_count > 1 &&
	       run->buffer->segment.from_jvm_start && totals->counts[EVENT_PAUSE] > 1 &&
	       known_or(minus(min_known(stored->last_time_ns, totals->last_time_ns),
			      max_known(stored->first_time_ns, totals->first_time_ns)),
			NS_PER_S) > STAMP_SLACK_NS;
}

static bool is_stored(struct run_finder *finder, int64_t first_id, int64_t last_id,
		      const struct event *event)
{
	struct row_reader *rows = finder->store->row_reader;
	const struct event *stored;

	rows_start(rows, first_id, last_id, event, finder->pool);
	while ((stored = rows_next(rows)) && !proves_same_run(stored, event))
		continue;
	rows_stop(rows);
	return stored;
}

static void look_up_landmarks(struct run_finder *finder, const struct sought_run *run,
			      const struct event *event, struct run_ids *ids)
{
	struct store *store = finder->store;
	sqlite3_stmt *row =
		db_start(store, SQL_LANDMARKS_AT, db_int(event_key(event)), db_text(run->host),
			 db_text(log_format_names[run->buffer->segment.jvm.format]));

	while (db_row(store, row)) {
		int64_t id = db_column_number(row, 0);

		if (!run_ids_have(ids, run_of_event(id)) && is_stored(finder, id, id, event))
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

void find_by_landmarks(struct run_finder *finder, const struct sought_run *run, size_t first_block,
		       struct run_ids *ids)
{
	struct store *store = finder->store;
	size_t run_count = finder->count + finder->sought_count;
	struct buffer_reader *reader;
	const struct event *event;
	unsigned char *filter = NULL;

	if (!known(db_number(store, SQL_LAST_RUN)))
		return;
	/* Reading the landmarks of one run costs about as much as a query for one event. */
	if (run->buffer->totals.gc_event_count > 100 + (int64_t)run_count)
		filter = filter_of_landmarks(store);
	reader = buffer_reader_new(run->buffer);
	for (buffer_reader_seek(reader, first_block); (event = buffer_read(reader));) {
		uint64_t bit = (uint64_t)event_key(event) % FILTER_BITS;

		if (is_gc_event(event->type) && (!filter || filter[bit / 8] >> bit % 8 & 1))
			look_up_landmarks(finder, run, event, ids);
	}
	buffer_reader_free(reader);
	free(filter);
}

static bool has_event(struct run_finder *finder, const struct stored_run *stored,
		      const struct event *event)
{
	return known_or(minus(stored->last_time_ns, event->time_ns), 0) >= -STAMP_SLACK_NS &&
	       known_or(minus(event_end_ns(event), stored->first_time_ns), 0) >= -STAMP_SLACK_NS &&
	       run_index_may_hold(finder->store, stored->id, event) &&
	       is_stored(finder, event_id(stored->id, 0), event_id(stored->id, MAX_POSITION),
			 event);
}

void find_by_digests(struct run_finder *finder, const struct sought_run *run, struct run_ids *ids)
{
	enum event_type type = anchor_type_of(&run->buffer->totals, &run->buffer->totals);
	struct buffer_reader *reader = buffer_reader_new(run->buffer);
	const struct event *event;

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
}

/* What can be said for a run that has no event to show. */
static bool shares_set_and_dates(struct run_finder *finder, const struct stored_run *stored,
				 const struct sought_run *run)
{
	const struct event_totals *own = &run->buffer->totals;

	return !stored->is_claimed && may_be_same_jvm(stored, run) &&
	       (run->buffer->segment.start_is_given ||
		may_lie_within(minus(stored->first_wall_ns, stored->first_time_ns),
			       minus(own->first_wall_ns, own->first_time_ns), STAMP_SLACK_NS)) &&
	       same_rotated_set(path_of(finder, stored->folder, stored->first_file),
				path_of(finder, NULL, run->buffer->first_file));
}

/* A JVM's first event, if it is no pause, may be only what the parser made of a cut record. */
static bool begins_alike(struct run_finder *finder, const struct stored_run *stored,
			 const struct sought_run *run)
{
	const struct event_totals *totals = &run->buffer->totals;
	bool is_header = totals->gc_event_count == 0 && totals->counts[EVENT_UNREAD] <= 1 &&
			 totals->last_time_ns <= stored->last_time_ns;

	if (stored->from_start == 1 && !run->buffer->segment.from_jvm_start &&
	    !known(stored->first_time_ns) && totals->counts[EVENT_PAUSE] > 0)
		return false;
	return (is_header || (stored->gc_event_count <= (stored->from_start == 1 &&
							 run->buffer->segment.from_jvm_start) &&
			      stored->pause_count <= 0)) &&
	       may_lie_within(stored->first_time_ns, totals->first_time_ns, STAMP_SLACK_NS) &&
	       shares_set_and_dates(finder, stored, run);
}

int64_t find_by_header(struct run_finder *finder, const struct sought_run *run)
{
	const struct stored_run *best = NULL;

	for (size_t i = 0; i < finder->count; i++) {
		const struct stored_run *stored = &finder->items[i];

		if (begins_alike(finder, stored, run) &&
		    (!best || stored->gc_event_count < best->gc_event_count))
			best = stored;
	}
	return best ? best->id : UNKNOWN;
}

/* Such a piece may show only the inside of a pause or a cycle, and so share no event with its run.
 */
static bool is_fragment(bool from_start, int64_t gc_event_count, int64_t cut_count)
{
	return !from_start && gc_event_count <= (cut_count == 1);
}

void find_fragments(struct run_finder *finder, const struct sought_run *run, struct run_ids *ids)
{
	const struct event_totals *own = &run->buffer->totals;
	bool is_inner = is_fragment(run->buffer->segment.from_jvm_start, own->gc_event_count,
				    own->counts[EVENT_PAUSE] + own->counts[EVENT_CYCLE]);

	for (size_t i = finder->count; i-- > 0 && !(is_inner && ids->count);) {
		const struct stored_run *stored = &finder->items[i];
		int64_t after_start_ns = minus(own->first_time_ns, stored->first_time_ns);
		int64_t before_end_ns = minus(stored->last_time_ns, own->last_time_ns);
		bool lies_inside = is_inner && after_start_ns >= -STAMP_SLACK_NS &&
				   before_end_ns >= -STAMP_SLACK_NS;
		bool lies_around = is_fragment(stored->from_start == 1, stored->gc_event_count,
					       stored->pause_count) &&
				   known(after_start_ns) &&
				   max_known(after_start_ns, before_end_ns) <= STAMP_SLACK_NS;

		if ((lies_inside || lies_around) && shares_set_and_dates(finder, stored, run))
			*APPEND(ids) = stored->id;
	}
}

/* Of the part that ends just before the id or, without `is_before`, begins at it. */
static void read_edge(struct run_finder *finder, const struct stored_run *stored, int64_t id,
		      bool is_before, struct run_edge *edge)
{
	struct row_reader *rows = finder->store->row_reader;
	int64_t start_id = event_id(stored->id, 0), far_id;
	const struct event *event;
	struct event any_fact = event_of(EVENT_FACT);

	far_id = db_number(finder->store, is_before ? SQL_PAUSES_BACK : SQL_PAUSES_ON, db_int(id),
			   db_int(EDGE_LENGTH));
	far_id = is_before ? max_known(min_known(far_id, id - EDGE_LENGTH), start_id)
			   : max_known(far_id, id + EDGE_LENGTH - 1);
	*edge = (struct run_edge){ id };
	segment_init(&edge->segment);
	for (rows_start(rows, start_id, start_id | MAX_POSITION, &any_fact, finder->pool);
	     (event = rows_next(rows));) {
		if (event->fact.key != FACT_FROM_START)
			segment_take(&edge->segment, event);
		if (event->fact.key == FACT_STARTED_AT)
			edge->segment.start_is_given = is_given(event);
	}
	rows_start(rows, is_before ? far_id : id, is_before ? id - 1 : far_id, NULL, finder->pool);
	while ((event = rows_next(rows))) {
		if (is_break(event) && !edge->file)
			continue;
		segment_take(&edge->segment, event);
		if (event->place.file && (is_before || !edge->file))
			edge->file = event->place.file;
	}
	edge->file = path_of(finder, stored->folder, edge->file);
}

/* The part of the stored run that would lie next to the sought one. NULL if none could. */
static const struct run_edge *edge_of(struct run_finder *finder, struct stored_run *stored,
				      const struct segment *segment, bool comes_before)
{
	struct run_edge **edge = &stored->edges[comes_before];
	int64_t id = UNKNOWN, start_id = event_id(stored->id, 0);
	int64_t middle_ns =
		plus(segment->first.time_ns,
		     known_or(minus(segment->last.time_ns, segment->first.time_ns), 0) / 2);

	if (stored->break_count &&
	    (stored->from_start == 1 ||
	     known_or(minus(segment->first.time_ns, stored->first_time_ns), 0) >= 0))
		id = db_number(finder->store, SQL_BREAK_AT, db_int(start_id),
			       db_int(minus(middle_ns, STAMP_SLACK_NS)), db_int(middle_ns),
			       db_int(segment->ids.highest),
			       db_int(minus(stored->last_time_ns, segment->first.time_ns) > 0 &&
				      stored->last_time_ns >= segment->last.time_ns));
	if (!known(id) &&
	    (comes_before ? minus(stored->last_time_ns, segment->last.time_ns)
			  : minus(segment->first.time_ns, stored->first_time_ns)) > NS_PER_S)
		return NULL;
	if (!*edge)
		*edge = xcalloc(1, sizeof **edge);
	id = known_or(id, start_id + (comes_before ? stored->event_count : 0));
	if ((*edge)->id != id)
		read_edge(finder, stored, id, comes_before, *edge);
	return *edge;
}

static struct succession succession_of(struct run_finder *finder, const struct run_edge *edge,
				       const struct sought_run *run, bool comes_before)
{
	struct rotated_name stored = rotated_name_of(edge->file);
	struct rotated_name sought = rotated_name_of(path_of(
		finder, NULL,
		comes_before ? run->buffer->first_file : run->buffer->totals.last_place.file));

	return comes_before ? segment_succession(&edge->segment, &run->buffer->segment,
						 rotation_nearness(&stored, &sought))
			    : segment_succession(&run->buffer->segment, &edge->segment,
						 rotation_nearness(&sought, &stored));
}

/* The stored run must choose this one too, among the runs of the input. */
static bool is_mutual(struct run_finder *finder, const struct stored_run *stored,
		      const struct run_edge *edge, const struct sought_run *run, bool comes_before)
{
	struct neighbour *rivals = xcalloc(finder->sought_count, sizeof *rivals);
	bool is_chosen;

	for (size_t i = 0; i < finder->sought_count; i++) {
		const struct sought_run *rival = &finder->sought[i];

		rivals[i].segment = &rival->buffer->segment;
		if (may_be_same_jvm(stored, rival))
			rivals[i].succession = succession_of(finder, edge, rival, comes_before);
	}
	is_chosen = segment_choose(rivals, finder->sought_count, !comes_before) ==
		    &rivals[run - finder->sought];
	free(rivals);
	return is_chosen;
}

struct neighbour_run find_neighbour(struct run_finder *finder, const struct sought_run *run,
				    bool comes_before)
{
	struct neighbour *rivals = xcalloc(finder->count + 1, sizeof *rivals);
	struct neighbour_run found = { UNKNOWN };
	const struct neighbour *best;

	for (size_t i = 0; i < finder->count; i++) {
		struct stored_run *stored = &finder->items[i];
		const struct run_edge *edge;

		/* A part that begins inside the first collection may belong in a gap. */
		if (!stored->is_claimed &&
		    (!have_other_starts(stored, run) || (comes_before && stored->break_count)) &&
		    may_be_same_jvm(stored, run) &&
		    (edge = edge_of(finder, stored, &run->buffer->segment, comes_before)))
			rivals[i] =
				(struct neighbour){ &edge->segment, succession_of(finder, edge, run,
										  comes_before) };
	}
	best = segment_choose(rivals, finder->count, comes_before);
	if (best) {
		const struct stored_run *stored = &finder->items[best - rivals];
		const struct run_edge *edge = stored->edges[comes_before];
		int64_t position = edge->id & MAX_POSITION;

		if (is_mutual(finder, stored, edge, run, comes_before))
			found = (struct neighbour_run){ stored->id, position ? position : -1 };
	}
	free(rivals);
	return found;
}
