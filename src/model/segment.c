#include "model/segment.h"

#include <string.h>

/* Stamps are rounded to the millisecond. */
#define ROUNDING_NS (3 * NS_PER_MS)
/* Threads take their stamps and then wait their turn to write. */
#define DISORDER_NS NS_PER_S
/* People give --started-at from memory, or from the clock of another machine. */
#define GIVEN_START_SLACK_NS (60 * NS_PER_S)
/* Below this, a pid is likely the one that every container of a kind has. */
#define FIRST_TELLING_PID 300
/* One collection does not resize a heap by more. */
#define MAX_RESIZE_FACTOR 4
/* Fewer do not show how long a JVM usually stays silent. */
#define PAUSES_FOR_A_RHYTHM 4

void segment_init(struct segment *segment)
{
	static const struct segment_end blank = { UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN,
						  UNKNOWN, UNKNOWN, UNKNOWN };

	*segment = (struct segment){
		.first = blank, .last = blank, .ids = { UNKNOWN }, .longest_silence_ns = UNKNOWN
	};
	jvm_identity_init(&segment->jvm);
}

static void take_time(struct segment *segment, const struct event *event)
{
	int64_t end_ns = event_end_ns(event), start_ns = minus(event->wall_ns, event->uptime_ns);

	if (event->type != EVENT_GAP)
		segment->longest_silence_ns = max_known(segment->longest_silence_ns,
							minus(end_ns, segment->last.time_ns));
	/* What was under way when the segment begins has its start in the one before. */
	segment->first.time_ns = min_known(segment->first.time_ns, end_ns);
	segment->last.time_ns = max_known(segment->last.time_ns, end_ns);
	segment->first.wall_ns = known_or(segment->first.wall_ns, event->wall_ns);
	segment->last.wall_ns = max_known(segment->last.wall_ns, event->wall_ns);
	segment->first.start_ns = known_or(segment->first.start_ns, start_ns);
	segment->last.start_ns = known_or(start_ns, segment->last.start_ns);
}

static void take_pause(struct segment *segment, const struct event *event)
{
	const struct usage *spaces = event->pause.spaces;

	segment->last.pause_end_ns = event_end_ns(event);
	segment->last.old_bytes = spaces[SPACE_OLD].after_bytes;
	segment->last.capacity_bytes = spaces[SPACE_HEAP].capacity_bytes;
	if (is_whole_collection(event)) {
		segment->last.collection_id = event->pause.gc_id;
		segment->last.is_full = event->pause.kind == PAUSE_FULL;
		segment->first.collection_id =
			known_or(segment->first.collection_id, event->pause.gc_id);
	}
	if (segment->pause_count++ == 0) {
		segment->first.pause_end_ns = segment->last.pause_end_ns;
		segment->first.old_bytes = spaces[SPACE_OLD].before_bytes;
		segment->first.capacity_bytes = segment->last.capacity_bytes;
	}
}

void segment_widen_ids(struct segment *segment, int64_t first_id, int64_t highest_id)
{
	if (known(first_id) &&
	    (segment->first_id_count == 0 || first_id < segment->first_ids[0].id)) {
		memmove(segment->first_ids + 1, segment->first_ids,
			(FIRST_IDS - 1) * sizeof *segment->first_ids);
		segment->first_ids[0] = (struct first_id){ first_id };
		segment->first_id_count += segment->first_id_count < FIRST_IDS;
	}
	gc_ids_see(&segment->ids, max_known(first_id, highest_id));
}

void segment_take(struct segment *segment, const struct event *event)
{
	jvm_identity_take(&segment->jvm, event);
	take_time(segment, event);
	if (event->type == EVENT_FACT && event->fact.key == FACT_FROM_START)
		segment->from_jvm_start = event->fact.number == 1;
	if (event->type == EVENT_PAUSE)
		take_pause(segment, event);
	if (event_gc_id(event) > segment->ids.highest && segment->first_id_count < FIRST_IDS)
		segment->first_ids[segment->first_id_count++] =
			(struct first_id){ event_gc_id(event),
					   event->type == EVENT_PAUSE &&
						   event->pause.kind == PAUSE_FULL };
	gc_ids_take(&segment->ids, event);
}

void segment_extend(struct segment *segment, const struct segment *next)
{
	segment->longest_silence_ns =
		max_known(segment->longest_silence_ns, next->longest_silence_ns);
	segment->pause_count += next->pause_count;
	if (next->pause_count > 0)
		segment->last = next->last;
	segment->last.time_ns = max_known(segment->last.time_ns, next->last.time_ns);
	gc_ids_see(&segment->ids, next->ids.highest);
}

static int64_t silence_between(const struct segment *a, const struct segment *b)
{
	return minus(b->first.time_ns, a->last.time_ns);
}

/* The first collection may come after the header's file, and later ones may look like the first. */
static bool may_precede_first_gc(const struct segment *a, const struct segment *b)
{
	if (!known(silence_between(a, b)) &&
	    (!a->from_jvm_start || (known(a->jvm.version_hash) && known(b->jvm.version_hash))))
		return false;
	if (known(a->ids.highest))
		return a->ids.highest == 0;
	return a->pause_count == 0 || a->last.old_bytes == 0;
}

static bool comes_later(const struct segment *a, const struct segment *b)
{
	int64_t silence_ns = silence_between(a, b);
	int64_t id_step = minus(b->first.collection_id, a->last.collection_id);

	if (b->from_jvm_start && !may_precede_first_gc(a, b))
		return false;
	if (a->pause_count > 0 && b->pause_count > 0 &&
	    known(a->last.time_ns) != known(b->first.time_ns))
		return false;
	if (known_or(minus(b->first.pause_end_ns, a->last.pause_end_ns), 0) < -ROUNDING_NS ||
	    known_or(minus(b->last.time_ns, a->last.time_ns), 0) < -ROUNDING_NS ||
	    minus(a->first.time_ns, b->first.time_ns) > 0 || known_or(silence_ns, 0) < -DISORDER_NS)
		return false;
	/* A young collection ends after the full one inside it, which has the next id. */
	if (known(id_step) && id_step <= 0 && !(id_step == -1 && a->last.is_full))
		return false;
	/* Only cycles go on under an older id: a young and an old one at most. */
	if (b->first_id_count == FIRST_IDS)
		return b->first_ids[FIRST_IDS - 1].id > a->ids.highest;
	return !known(b->ids.highest) || b->ids.highest >= a->ids.highest || b->first_id_count == 1;
}

/* Between the nearest two values that they give for the JVM's start; 0 without dates. */
static int64_t starts_apart_ns(const struct jvm_identity *a, const struct jvm_identity *b)
{
	return max_known(0, max_known(minus(a->earliest_start_ns, b->latest_start_ns),
				      minus(b->earliest_start_ns, a->latest_start_ns)));
}

static bool has_other_start(const struct segment *a, const struct segment *b,
			    enum nearness nearness)
{
	int64_t apart_ns = starts_apart_ns(&a->jvm, &b->jvm);

	if (a->start_is_given || b->start_is_given)
		return apart_ns > GIVEN_START_SLACK_NS;
	/* JVMs that are started together differ by milliseconds, but write to different files. */
	if (nearness < NEAR_NAME && known(apart_ns) &&
	    apart_ns > ROUNDING_NS + known_or(silence_between(a, b), 0) / 100000)
		return true;
	return starts_differ(0, apart_ns, silence_between(a, b));
}

static bool has_same_start_or_pid(const struct segment *a, const struct segment *b)
{
	return lies_within(a->last.start_ns, b->first.start_ns, ROUNDING_NS) ||
	       (a->jvm.pid >= FIRST_TELLING_PID && a->jvm.pid == b->jvm.pid);
}

/* Between two collections the old generation mostly stays as it is, but for the rounding. */
static bool old_carries_over(const struct segment *a, const struct segment *b)
{
	return a->last.old_bytes > 0 && lies_within(a->last.old_bytes, b->first.old_bytes, KB);
}

/* Whole megabytes are too coarse, and a size that never moves does not tell what came first. */
static bool old_proves_it(const struct segment *a, const struct segment *b)
{
	return old_carries_over(a, b) && a->last.old_bytes % MB != 0 &&
	       (known(silence_between(a, b)) || known(a->ids.highest) ||
		!lies_within(a->first.old_bytes, b->last.old_bytes, KB));
}

static bool is_long_silence(const struct segment *a, const struct segment *b)
{
	int64_t silence_ns = silence_between(a, b);
	int64_t usual_ns = max_known(a->longest_silence_ns, b->longest_silence_ns);

	return a->pause_count + b->pause_count >= PAUSES_FOR_A_RHYTHM && usual_ns > 0 &&
	       silence_ns / 2 > usual_ns;
}

bool segment_gap_between(const struct segment *a, const struct segment *b)
{
	enum collector collector = a->jvm.collector ? a->jvm.collector : b->jvm.collector;
	struct gc_ids ids = a->ids;

	if (a->from_jvm_start && a->pause_count == 0 && !known(ids.highest)) {
		if (b->first_id_count == 0)
			return b->first.old_bytes > 0 && b->longest_silence_ns > 0 &&
			       known_or(silence_between(a, b), b->first.time_ns) / 2 >
				       b->longest_silence_ns;
		ids.highest = -1;
	}
	if (!known(ids.highest) && b->first_id_count == 0)
		return !old_carries_over(a, b) && is_long_silence(a, b);
	for (size_t i = 0; i < b->first_id_count; i++)
		if (b->first_ids[i].id > ids.highest)
			return gc_ids_skip(ids, a->jvm.format, collector, b->first_ids[i].id,
					   b->first_ids[i].is_full);
	return false;
}

static bool heap_goes_on(const struct segment *a, const struct segment *b)
{
	int64_t before = a->last.capacity_bytes, after = b->first.capacity_bytes;

	return !known(before) || !known(after) ||
	       (before / MAX_RESIZE_FACTOR <= after && after / MAX_RESIZE_FACTOR <= before);
}

struct succession segment_succession(const struct segment *a, const struct segment *b,
				     enum nearness nearness)
{
	bool has_gap, has_ids, same_process, same_old, is_likely;

	if (!comes_later(a, b) || has_other_start(a, b, nearness) || jvms_differ(&a->jvm, &b->jvm))
		return (struct succession){ UNRELATED };
	has_gap = segment_gap_between(a, b);
	has_ids = known(a->ids.highest) && known(b->ids.highest);
	same_process = has_same_start_or_pid(a, b);
	same_old = !has_gap && nearness != NEAR_STALE && old_proves_it(a, b);
	is_likely = nearness >= NEAR_SET ||
		    (nearness >= NEAR_FOLDER && !has_gap &&
		     (has_ids || known(silence_between(a, b))) && heap_goes_on(a, b));
	if (!same_process && !same_old && !is_likely)
		return (struct succession){ UNRELATED };

	/* A file without a pause can show nothing but its number. */
	bool has_pauses = a->pause_count > 0 && b->pause_count > 0;
	bool fills_in = !has_pauses && nearness == NEAR_NUMBER_UP;
	/* A bit for each piece of evidence, the weightiest first. */
	const bool evidence[] = {
		nearness >= NEAR_NAME,	      nearness >= NEAR_FOLDER,	 !has_gap,
		has_pauses || fills_in,	      same_process || fills_in,	 same_old || fills_in,
		nearness >= NEAR_NUMBER_DOWN, nearness >= NEAR_NUMBER_UP
	};
	struct succession succession = { has_gap ? FOLLOWS_AFTER_GAP : FOLLOWS };

	for (size_t i = 0; i < sizeof evidence / sizeof *evidence; i++)
		succession.merit = 2 * succession.merit + evidence[i];
	return succession;
}

static bool wholly_precedes(const struct segment *a, const struct segment *b)
{
	return (known(silence_between(a, b)) || (known(a->ids.highest) && known(b->ids.highest))) &&
	       segment_succession(a, b, NEAR_SET).kind != UNRELATED;
}

/* Two that can be parts of one run are no rivals: the nearer in time is the neighbour. */
static bool beats(const struct neighbour *x, const struct neighbour *y, bool come_before)
{
	const struct segment *inner = come_before ? x->segment : y->segment;
	const struct segment *outer = come_before ? y->segment : x->segment;
	bool x_is_nearer, y_is_nearer;

	if (x->succession.kind == UNRELATED || y->succession.kind == UNRELATED)
		return x->succession.kind != UNRELATED;
	x_is_nearer = wholly_precedes(outer, inner);
	y_is_nearer = wholly_precedes(inner, outer);
	if (x_is_nearer != y_is_nearer) {
		const struct neighbour *nearer = x_is_nearer ? x : y, *other = x_is_nearer ? y : x;

		if (nearer->succession.kind >= other->succession.kind &&
		    (other->succession.kind == FOLLOWS_AFTER_GAP ||
		     nearer->segment->pause_count == 0 || known(nearer->segment->ids.highest) ||
		     nearer->succession.merit >= other->succession.merit))
			return x_is_nearer;
	}
	return x->succession.merit > y->succession.merit;
}

const struct neighbour *segment_choose(const struct neighbour *rivals, size_t count,
				       bool come_before)
{
	const struct neighbour *best = rivals;

	for (size_t i = 1; i < count; i++)
		if (beats(&rivals[i], best, come_before))
			best = &rivals[i];
	if (count == 0 || best->succession.kind == UNRELATED)
		return NULL;
	for (size_t i = 0; i < count; i++)
		if (&rivals[i] != best && !beats(best, &rivals[i], come_before))
			return NULL;
	return best;
}
