#include "store/find_run.h"

#include "base/memory.h"
#include "model/run.h"
#include "store/db.h"
#include "store/event_equal.h"
#include "store/lookup.h"
#include "store/run_index.h"

#include <stdlib.h>

/* Above this many actions, a filter in memory is cheaper than a query for each. */
#define FEW_ACTIONS 1000
#define FILTER_BITS (1 << 22)
/* Two stamps of one JVM give the same start, but for rounding and the drift of the clocks. */
#define START_ROUNDING_NS (5 * NS_PER_MS)
#define MAX_CLOCK_STEP_NS (7200 * NS_PER_S)
/* A stretch follows on another within this many of their mean intervals. */
#define SEAM_INTERVALS 5
#define SEAM_INTERVALS_WITH_IDS 50
/* Below this, a pid is likely the one that every container of a kind has. */
#define FIRST_TELLING_PID 300

/* The columns of the statement "relatives". */
struct relative {
	int64_t id;
	const char *label, *host;
	int64_t pid;
	const char *collector, *version, *flags, *first_file, *last_file;
	int64_t from_start, start_wall_ns, first_time_ns, last_time_ns, first_wall_ns;
	int64_t gc_event_count, break_count;
};

struct search {
	struct store *store;
	const struct event_buffer *buffer;
	const struct run_origin *origin;
	struct candidates *candidates;
	struct lookup lookup;
	struct run run;
	/* The ends of the tape, as pauses if it has any. Their text, ages and phases are gone. */
	struct event first, last;
	/* Runs that the tape would come after, and before. */
	struct candidates earlier, later;
};

static struct relative read_relative(sqlite3_stmt *row)
{
	return (struct relative){
		db_column_number(row, 0),  db_column_text(row, 1),    db_column_text(row, 2),
		db_column_number(row, 3),  db_column_text(row, 4),    db_column_text(row, 5),
		db_column_text(row, 6),	   db_column_text(row, 7),    db_column_text(row, 8),
		db_column_number(row, 9),  db_column_number(row, 10), db_column_number(row, 11),
		db_column_number(row, 12), db_column_number(row, 13), db_column_number(row, 14),
		db_column_number(row, 15),
	};
}

static sqlite3_stmt *start_relatives(struct search *search, int64_t first_id, int64_t last_id,
				     bool skip_other_starts)
{
	const struct run *run = &search->run;

	return db_start(search->store, SQL_RELATIVES, db_int(first_id), db_int(last_id),
			db_text(search->origin->host), db_text(run->host),
			db_int(run->facts[FACT_PID]), db_text(log_format_names[run->format]),
			db_int((int64_t)skip_other_starts));
}

static bool equal_texts(const char *a, const char *b)
{
	return a && b && strcmp(a, b) == 0;
}

static bool texts_agree(const char *a, const char *b)
{
	return !a || !b || strcmp(a, b) == 0;
}

/* Either may have been cut. */
static bool lines_agree(const char *a, const char *b)
{
	return !a || !b || span_starts(span_of(a), b) || span_starts(span_of(b), a);
}

static bool headers_agree(const struct search *search, const struct relative *relative)
{
	return lines_agree(search->run.version, relative->version) &&
	       lines_agree(search->run.logged_flags, relative->flags);
}

/* The length of "logs/gc" in "logs/gc.log.3.gz". */
static size_t stem_length(const char *path)
{
	const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
	const char *suffix = strstr(name, ".log");

	return suffix ? (size_t)(suffix - path) : name - path + strcspn(name, ".");
}

static bool same_stem(const char *a, const char *b)
{
	return a && b && stem_length(a) == stem_length(b) && memcmp(a, b, stem_length(a)) == 0;
}

static bool is_candidate(const struct search *search, int64_t run_id)
{
	for (size_t i = 0; i < search->candidates->count; i++)
		if (search->candidates->items[i].run_id == run_id)
			return true;
	return false;
}

static void propose(struct candidates *list, const struct relative *relative,
		    enum evidence evidence)
{
	*APPEND(list) = (struct candidate){ relative->id, relative->gc_event_count, evidence };
}

static void learn_tape(struct search *search)
{
	struct buffer_reader *reader = buffer_reader_new(search->buffer);
	const struct event *event;
	bool has_pauses = search->buffer->totals.counts[EVENT_PAUSE], has_first = false;

	while ((event = buffer_read(reader))) {
		run_learn(&search->run, event);
		if (has_first
			    ? event->type != search->first.type
			    : !(has_pauses ? event->type == EVENT_PAUSE : is_gc_event(event->type)))
			continue;
		if (!has_first || (known(event->time_ns) && !known(search->first.time_ns)))
			search->first = *event;
		search->last = *event;
		has_first = true;
	}
	buffer_reader_free(reader);
}

static void look_up_landmarks(struct search *search, const struct event *action)
{
	sqlite3_stmt *landmark = db_start(search->store, SQL_LANDMARKS_AT,
					  db_int(event_key(action)), db_text(search->origin->host));

	while (db_row(search->store, landmark)) {
		int64_t id = db_column_number(landmark, 0), run_id = run_of_event(id);
		struct stored_event stored;
		struct relative relative;
		sqlite3_stmt *row;

		if (is_candidate(search, run_id) ||
		    !lookup_from(&search->lookup, action->type, id, &stored) ||
		    !same_gc_event(&stored.event, action))
			continue;
		row = start_relatives(search, run_id, run_id, false);
		if (!db_row(search->store, row))
			continue;
		relative = read_relative(row);
		if (headers_agree(search, &relative))
			propose(search->candidates, &relative, EVIDENCE_ACTION);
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

/* Finds the runs that have an end, or the end of a gap, on the tape. */
static void match_by_landmarks(struct search *search)
{
	bool is_long = search->buffer->totals.gc_event_count > FEW_ACTIONS;
	unsigned char *filter = is_long ? filter_of_landmarks(search->store) : NULL;
	struct buffer_reader *reader = buffer_reader_new(search->buffer);
	const struct event *event;

	while ((event = buffer_read(reader))) {
		uint64_t bit = (uint64_t)event_key(event) % FILTER_BITS;

		if (is_gc_event(event->type) && (!filter || filter[bit / 8] >> bit % 8 & 1))
			look_up_landmarks(search, event);
	}
	buffer_reader_free(reader);
	free(filter);
}

static bool is_same_process(const struct search *search, const struct relative *relative)
{
	return relative->pid >= FIRST_TELLING_PID && relative->pid == search->run.facts[FACT_PID];
}

static bool is_same_source(const struct search *search, const struct relative *relative)
{
	const char *file = search->run.first_file;

	return is_same_process(search, relative) ||
	       equal_texts(relative->host, search->origin->host) ||
	       equal_texts(relative->label, search->origin->label) ||
	       (!equal_texts(file, "-") && same_stem(relative->last_file, file));
}

static int64_t start_slack_ns(const struct search *search, const struct relative *relative,
			      const struct event *a, const struct event *b)
{
	int64_t drift_ns = known_or(minus(b->uptime_ns, a->uptime_ns), 0) / 1000000;

	return (equal_texts(relative->host, search->origin->host) ? 10 : 1) * START_ROUNDING_NS +
	       drift_ns;
}

static int64_t mean_interval_ns(struct search *search, const struct relative *relative)
{
	int64_t own_count = search->buffer->totals.counts[search->first.type];
	int64_t count = search->first.type == EVENT_PAUSE
				? db_number(search->store, SQL_PAUSE_COUNT, db_int(relative->id))
				: relative->gc_event_count;

	return max_known(known_or(minus(search->last.time_ns, search->first.time_ns), 0) /
				 max_known(own_count - 1, 1),
			 known_or(minus(relative->last_time_ns, relative->first_time_ns), 0) /
				 max_known(known_or(count, 0) - 1, 1));
}

/* Between two collections the old generation mostly stays just as it is. */
static bool old_generation_carries_over(const struct event *a, const struct event *b)
{
	return a->type == EVENT_PAUSE && a->pause.spaces[SPACE_OLD].after_bytes > 0 &&
	       a->pause.spaces[SPACE_OLD].after_bytes % MB != 0 &&
	       a->pause.spaces[SPACE_OLD].after_bytes == b->pause.spaces[SPACE_OLD].before_bytes;
}

static bool follows_on(struct search *search, const struct relative *relative,
		       const struct event *a, const struct event *b)
{
	int64_t ids_apart = minus(event_gc_id(b), event_gc_id(a));
	int64_t limit_ns = times(mean_interval_ns(search, relative),
				 known(ids_apart) ? SEAM_INTERVALS_WITH_IDS : SEAM_INTERVALS);

	if (old_generation_carries_over(a, b) && (known(ids_apart) || known(a->time_ns)))
		return !known(ids_apart) || ids_apart == 1;
	if (!is_same_source(search, relative) ||
	    (known(ids_apart) && (ids_apart < 0 || ids_apart > MAX_ID_STEP)))
		return false;
	return known(a->time_ns) ? lies_within(event_end_ns(a), b->time_ns, limit_ns)
				 : known(ids_apart);
}

/* `a` comes before `b`, and one of them is stored. */
static void weigh_seam(struct search *search, const struct relative *relative,
		       const struct event *a, const struct event *b, struct candidates *seams)
{
	int64_t starts_apart_ns =
		minus(minus(a->wall_ns, a->uptime_ns), minus(b->wall_ns, b->uptime_ns));

	if (known(starts_apart_ns) && !lies_within(starts_apart_ns, 0, DATE_SLACK_NS))
		return;
	if (lies_within(starts_apart_ns, 0, start_slack_ns(search, relative, a, b)))
		propose(seams, relative, EVIDENCE_START);
	else if (follows_on(search, relative, a, b) ||
		 (known(a->uptime_ns) && is_same_process(search, relative)))
		propose(seams, relative, EVIDENCE_SEAM);
}

/* Spares reading the events of the many runs that have nothing to do with the tape. */
static bool may_have_seam(struct search *search, const struct relative *relative)
{
	const struct event_totals *totals = &search->buffer->totals;
	int64_t after_ns = minus(totals->first_time_ns, relative->last_time_ns);
	int64_t before_ns = minus(relative->first_time_ns, totals->last_time_ns);
	int64_t reach_ns;

	if (!texts_agree(relative->collector, collector_names[search->run.collector]))
		return false;
	if (!known(after_ns) || relative->break_count > 0 || is_same_process(search, relative) ||
	    lies_within(relative->start_wall_ns, totals->start_wall_ns, MAX_CLOCK_STEP_NS))
		return true;
	reach_ns = times(mean_interval_ns(search, relative), SEAM_INTERVALS_WITH_IDS);
	return lies_within(after_ns, 0, reach_ns) || lies_within(before_ns, 0, reach_ns);
}

/* The tape may lie inside the run, in one of its gaps, or before or after it. */
static void match_by_position(struct search *search, const struct relative *relative)
{
	const struct event *first = &search->first, *last = &search->last;
	int64_t before_id = event_id(relative->id, MAX_POSITION),
		after_id = event_id(relative->id, 0);
	struct stored_event stored;

	if (run_index_allow(search->store, relative->id, first) &&
	    lookup_action(&search->lookup, relative->id, first)) {
		propose(search->candidates, relative, EVIDENCE_ACTION);
		return;
	}
	if (!may_have_seam(search, relative))
		return;
	if (known(first->time_ns)) {
		after_id = lookup_time(&search->lookup, relative->id, first->type, first->time_ns);
		before_id = max_known(after_id - 1, event_id(relative->id, 0));
	}
	if (search->run.facts[FACT_FROM_START] != 1 &&
	    lookup_back_from(&search->lookup, first->type, before_id, &stored) &&
	    stored.event.time_ns <= first->time_ns)
		weigh_seam(search, relative, &stored.event, first, &search->earlier);
	if ((relative->from_start != 1 || relative->first_time_ns < first->time_ns) &&
	    lookup_from(&search->lookup, first->type, after_id, &stored) &&
	    stored.event.time_ns >= last->time_ns)
		weigh_seam(search, relative, last, &stored.event, &search->later);
}

static bool begins_alike(const struct search *search, const struct relative *relative)
{
	const struct event_totals *totals = &search->buffer->totals;

	return (relative->gc_event_count <= 1 ||
		(totals->gc_event_count == 0 && totals->last_time_ns <= relative->last_time_ns &&
		 totals->counts[EVENT_UNREAD] <= 1)) &&
	       texts_agree(relative->label, search->origin->label) &&
	       may_be_equal(relative->first_time_ns, totals->first_time_ns) &&
	       may_be_equal(relative->first_wall_ns, totals->first_wall_ns) &&
	       (same_stem(relative->first_file, search->run.first_file) ||
		lies_within(relative->first_wall_ns, totals->first_wall_ns, 0));
}

static bool may_share_a_clock(const struct search *search, const struct relative *relative)
{
	const struct event_totals *totals = &search->buffer->totals;

	return known(relative->first_time_ns) == known(totals->first_time_ns) &&
	       (may_be_equal(relative->start_wall_ns, totals->start_wall_ns) ||
		lies_within(relative->start_wall_ns, totals->start_wall_ns, MAX_CLOCK_STEP_NS));
}

/* Where two runs fit equally well, neither is known to be this one. */
static void adopt_if_alone(struct search *search, const struct candidates *seams)
{
	const struct candidate *best = NULL;
	size_t rivals = 0;

	for (size_t i = 0; i < seams->count; i++)
		if (!best || seams->items[i].evidence < best->evidence)
			best = &seams->items[i];
	for (size_t i = 0; i < seams->count; i++)
		rivals += &seams->items[i] != best && seams->items[i].evidence == best->evidence;
	if (best && !rivals && !is_candidate(search, best->run_id))
		*APPEND(search->candidates) = *best;
}

static void match_without_landmarks(struct search *search, int64_t last_old_id)
{
	bool has_actions = search->buffer->totals.gc_event_count > 0;
	sqlite3_stmt *row = start_relatives(search, 0, last_old_id,
					    has_actions && search->run.facts[FACT_FROM_START] == 1);

	while (db_row(search->store, row)) {
		struct relative relative = read_relative(row);

		if (is_candidate(search, relative.id) || !headers_agree(search, &relative))
			continue;
		if (has_actions && relative.gc_event_count > 0 &&
		    may_share_a_clock(search, &relative))
			match_by_position(search, &relative);
		if (begins_alike(search, &relative))
			propose(search->candidates, &relative, EVIDENCE_HEADER);
	}
	adopt_if_alone(search, &search->earlier);
	adopt_if_alone(search, &search->later);
}

/* The longest first, but of those that merely begin alike the shortest. */
static int compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	if (a->evidence != b->evidence)
		return a->evidence < b->evidence ? -1 : 1;
	if (a->gc_event_count != b->gc_event_count)
		return (a->gc_event_count > b->gc_event_count) == (a->evidence != EVIDENCE_HEADER)
			       ? -1
			       : 1;
	return (a->run_id > b->run_id) - (a->run_id < b->run_id);
}

void match_run(struct store *store, const struct event_buffer *buffer,
	       const struct run_origin *origin, int64_t last_old_id, struct candidates *candidates)
{
	struct search search = { store, buffer, origin, candidates, { store, buffer->pool } };

	if (!known(db_number(store, SQL_LAST_RUN)))
		return;
	run_init(&search.run, &(struct run_origin){ UNKNOWN });
	learn_tape(&search);
	match_by_landmarks(&search);
	match_without_landmarks(&search, last_old_id);
	rows_stop(store->row_reader);
	if (candidates->count)
		qsort(candidates->items, candidates->count, sizeof *candidates->items,
		      compare_candidates);
	run_release(&search.run);
	free(search.earlier.items);
	free(search.later.items);
}
