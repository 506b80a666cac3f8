#include "store/merge.h"

#include "base/memory.h"
#include "store/event_equal.h"
#include "store/splice.h"

#include <stdlib.h>

/* A cut in a log can spoil this many actions beside it. */
#define EDGE_ACTIONS 3

struct merge {
	struct reel reels[SIDE_COUNT];
	struct splice splice;
	struct merger result;
	int last_extra_details; /* of the stored side, in the last common action */
	bool order_is_guessed;
	int64_t last_pause_end_ns;
	unsigned last_pause_sides;
};

static const struct event_totals *outline_of(const struct merge *merge, enum side side)
{
	return &merge->reels[side].buffer->totals;
}

static struct glimpse *head(struct merge *merge, enum side side)
{
	return reel_peek(&merge->reels[side], 0);
}

static enum side side_with_more(int64_t stored, int64_t incoming)
{
	return stored > incoming ? SIDE_STORED : SIDE_INCOMING;
}

static bool differ(int64_t a, int64_t b)
{
	return !may_be_equal(a, b);
}

/* The side that goes on for longer. */
static enum side further_side(const struct merge *merge)
{
	int64_t stored_ns = outline_of(merge, SIDE_STORED)->last_time_ns;
	int64_t incoming_ns = outline_of(merge, SIDE_INCOMING)->last_time_ns;
	int64_t stored_left = reel_actions_left(&merge->reels[SIDE_STORED]);
	int64_t incoming_left = reel_actions_left(&merge->reels[SIDE_INCOMING]);

	if (!lies_within(stored_ns, incoming_ns, STAMP_SLACK_NS) && stored_ns != incoming_ns)
		return side_with_more(stored_ns, incoming_ns);
	if (stored_left != incoming_left)
		return side_with_more(stored_left, incoming_left);
	if (merge->last_extra_details)
		return side_with_more(merge->last_extra_details, 0);
	return side_with_more(stored_ns, incoming_ns);
}

/* Whether the other side comes to what this one has next. Remembered, since it reads a whole tape.
 */
static bool other_catches_up(struct merge *merge, enum side side)
{
	struct glimpse *pause = reel_next_pause(&merge->reels[side]);
	struct glimpse *sought = pause ? pause : head(merge, side);

	if (!sought->was_sought)
		sought->found_in_other =
			reel_holds(&merge->reels[other_side(side)], &sought->event);
	sought->was_sought = true;
	return sought->found_in_other;
}

static int64_t next_gc_id(struct merge *merge, enum side side)
{
	const struct glimpse *pause = reel_next_pause(&merge->reels[side]);

	return pause ? pause->event.pause.gc_id : UNKNOWN;
}

static enum side first_without_clock(struct merge *merge)
{
	if (differ(next_gc_id(merge, SIDE_STORED), next_gc_id(merge, SIDE_INCOMING)))
		return other_side(side_with_more(next_gc_id(merge, SIDE_STORED),
						 next_gc_id(merge, SIDE_INCOMING)));
	if (other_catches_up(merge, SIDE_INCOMING))
		return SIDE_STORED;
	if (other_catches_up(merge, SIDE_STORED))
		return SIDE_INCOMING;
	merge->order_is_guessed = true;
	return other_side(further_side(merge));
}

/* Of two next actions that differ. The order in the logs counts for more than their clocks. */
static enum side first_side(struct merge *merge)
{
	const struct glimpse *stored = head(merge, SIDE_STORED),
			     *incoming = head(merge, SIDE_INCOMING);
	bool stored_waits, incoming_waits;

	merge->order_is_guessed = false;
	if (!stored || !incoming)
		return stored ? SIDE_STORED : SIDE_INCOMING;
	stored_waits = reel_find(&merge->reels[SIDE_INCOMING], &stored->event);
	incoming_waits = reel_find(&merge->reels[SIDE_STORED], &incoming->event);
	if (stored_waits && incoming_waits)
		return further_side(merge);
	if (stored_waits || incoming_waits)
		return stored_waits ? SIDE_INCOMING : SIDE_STORED;
	if (!known(stored->end_ns) || !known(incoming->end_ns))
		return first_without_clock(merge);
	if (stored->end_ns == incoming->end_ns)
		return other_side(further_side(merge));
	return other_side(side_with_more(stored->end_ns, incoming->end_ns));
}

static int header_facts(const struct event_totals *totals)
{
	return totals_have_fact(totals, FACT_VERSION) + totals_have_fact(totals, FACT_FLAGS);
}

static enum side senior_side(struct merge *merge)
{
	const struct event_totals *stored = outline_of(merge, SIDE_STORED);
	const struct event_totals *incoming = outline_of(merge, SIDE_INCOMING);

	if (!stored->gc_event_count != !incoming->gc_event_count)
		return side_with_more(stored->gc_event_count, incoming->gc_event_count);
	if (differ(stored->first_time_ns, incoming->first_time_ns))
		return other_side(side_with_more(stored->first_time_ns, incoming->first_time_ns));
	if (head(merge, SIDE_STORED) && head(merge, SIDE_INCOMING) &&
	    !same_gc_event(&head(merge, SIDE_STORED)->event, &head(merge, SIDE_INCOMING)->event)) {
		enum side first = first_side(merge);

		if (!known(stored->first_time_ns) && !merge->order_is_guessed)
			return first;
	}
	if (header_facts(stored) != header_facts(incoming))
		return side_with_more(header_facts(stored), header_facts(incoming));
	return further_side(merge);
}

static bool near_start(const struct merge *merge, enum side side)
{
	return merge->reels[side].actions_passed < EDGE_ACTIONS && side != merge->splice.senior;
}

static bool near_end(const struct merge *merge, enum side side)
{
	return reel_actions_left(&merge->reels[side]) <= EDGE_ACTIONS &&
	       side != further_side(merge);
}

/* The fuller reading wins, and then the one that was not cut here. */
static void merge_common_action(struct merge *merge)
{
	int extra =
		extra_details(&head(merge, SIDE_STORED)->event, &head(merge, SIDE_INCOMING)->event);
	bool stored_is_cut = near_start(merge, SIDE_STORED) ||
			     (near_end(merge, SIDE_STORED) && !near_start(merge, SIDE_INCOMING));

	splice_common_action(&merge->splice, extra > 0 || (extra == 0 && !stored_is_cut)
						     ? SIDE_STORED
						     : SIDE_INCOMING);
	merge->last_extra_details = extra;
	merge->result.common_count++;
}

/* Whether this side was watching, without a break, when the other side's action began. */
static bool covers(struct merge *merge, enum side side, const struct event *action)
{
	const struct event_totals *totals = outline_of(merge, side);
	if (merge->order_is_guessed)
		return true;
	if (head(merge, side) ? reel_breaks_before_pause(&merge->reels[side])
			      : side != further_side(merge) || !merge->result.common_count)
		return false;
	if (known(action->time_ns) && known(totals->first_time_ns))
		return action->time_ns >= totals->first_time_ns + (side != merge->splice.senior);
	return merge->reels[side].actions_passed > 0;
}

static bool is_exit(const struct event *action)
{
	return action->type == EVENT_OCCUPANCY && action->occupancy.at_exit;
}

/* Every log of a run has these, where it has the run at all. Others depend on what is logged. */
static bool is_in_every_log(const struct event *action)
{
	return action->type == EVENT_PAUSE || action->type == EVENT_SAMPLE ||
	       (action->type == EVENT_OCCUPANCY && !is_exit(action));
}

static bool near_edge(const struct merge *merge, enum side side)
{
	return near_start(merge, side) || near_end(merge, side);
}

/* What a side has after its last pause may be no more than the work of the cut. */
static bool goes_on(struct merge *merge, enum side side)
{
	return reel_next_pause(&merge->reels[side]) ||
	       (head(merge, side) && !near_end(merge, side));
}

static bool contradicts(struct merge *merge, enum side side, bool covered)
{
	const struct event *action = &head(merge, side)->event;
	enum side other = other_side(side);

	/* Pauses do not overlap, and a run that has exited does not go on. */
	if (action->type == EVENT_PAUSE && !(merge->last_pause_sides & 1U << side) &&
	    minus(merge->last_pause_end_ns, action->time_ns) > STAMP_SLACK_NS)
		return true;
	if (is_exit(action))
		return covered && reel_next_pause(&merge->reels[other]);
	if (!covered || !goes_on(merge, other))
		return false;
	/* Where the logs leave the pauses out, the other actions must tell the runs apart. */
	return is_in_every_log(action) || (!outline_of(merge, side)->counts[EVENT_PAUSE] &&
					   !outline_of(merge, other)->counts[EVENT_PAUSE] &&
					   !near_edge(merge, side) && !near_edge(merge, other));
}

/* Of a record or a cycle that is cut, the parser makes what it can, and the whole may differ. */
static bool is_work_of_a_cut(struct merge *merge, enum side side)
{
	const struct event *action = &head(merge, side)->event;
	const struct glimpse *next;
	bool overlaps = merge->result.common_count > 0;

	if (is_in_every_log(action) || !near_edge(merge, side))
		return false;
	for (size_t i = 1; !overlaps && (next = reel_peek(&merge->reels[side], i)); i++)
		overlaps = reel_find(&merge->reels[other_side(side)], &next->event);
	return overlaps || is_exit(action);
}

static void note_pause(struct merge *merge, const struct event *action, unsigned sides)
{
	if (action->type == EVENT_PAUSE) {
		merge->last_pause_end_ns = event_end_ns(action);
		merge->last_pause_sides = sides;
	}
}

static void merge_own_action(struct merge *merge, enum side side)
{
	const struct event *action = &head(merge, side)->event;
	struct glimpse *later = reel_find(&merge->reels[other_side(side)], action);
	bool covered = later || covers(merge, other_side(side), action);

	if (later) {
		later->merged = true;
		merge->result.common_count++;
	} else if (contradicts(merge, side, covered)) {
		merge->result.contradicts = true;
		return;
	} else if (covered && is_work_of_a_cut(merge, side)) {
		reel_skip_action(&merge->reels[side]);
		return;
	} else {
		merge->result.stored_only_count += side == SIDE_STORED;
	}
	note_pause(merge, action, 1U << side);
	splice_own_action(&merge->splice, side, covered);
}

/* A log that is cut inside a pause may show the collection within it as a pause of its own. */
static bool absorb_inner_pause(struct merge *merge, enum side side)
{
	struct glimpse *inner = reel_next_pause(&merge->reels[side]);
	struct glimpse *outer = reel_next_pause(&merge->reels[other_side(side)]);

	if (!inner || !outer || !pause_lies_inside(&inner->event, &outer->event) ||
	    reel_find(&merge->reels[other_side(side)], &inner->event))
		return false;
	/* Without a clock it only looks so, unless it is the last that a side in step has. */
	if ((!known(inner->event.time_ns) || !known(outer->event.time_ns)) &&
	    (reel_actions_left(&merge->reels[side]) > EDGE_ACTIONS || !merge->result.common_count))
		return false;
	inner->merged = true;
	outer->holds_full =
		inner->event.pause.kind == PAUSE_FULL && outer->event.pause.kind == PAUSE_YOUNG;
	return true;
}

/* False when both sides have ended. */
static bool merge_step(struct merge *merge)
{
	const struct glimpse *stored = head(merge, SIDE_STORED),
			     *incoming = head(merge, SIDE_INCOMING);

	if (!stored && !incoming)
		return false;
	if (stored && stored->merged) {
		reel_skip_action(&merge->reels[SIDE_STORED]);
	} else if (incoming && incoming->merged) {
		reel_skip_action(&merge->reels[SIDE_INCOMING]);
	} else if (stored && incoming && same_gc_event(&stored->event, &incoming->event)) {
		note_pause(merge, &stored->event, BOTH_SIDES);
		merge_common_action(merge);
	} else if (!absorb_inner_pause(merge, SIDE_STORED) &&
		   !absorb_inner_pause(merge, SIDE_INCOMING)) {
		merge_own_action(merge, first_side(merge));
	}
	return true;
}

struct merger merge_tapes(const struct event_buffer *stored, const struct event_buffer *incoming,
			  struct event_buffer *out)
{
	struct merge *merge = xcalloc(1, sizeof *merge);
	struct merger result;

	merge->last_pause_end_ns = UNKNOWN;
	reel_init(&merge->reels[SIDE_STORED], stored);
	reel_init(&merge->reels[SIDE_INCOMING], incoming);
	splice_init(&merge->splice, merge->reels, senior_side(merge), out);
	while (!merge->result.contradicts && merge_step(merge))
		continue;
	result = merge->result;
	result.ends_as_incoming =
		!result.contradicts &&
		splice_ending(&merge->splice, further_side(merge)) == SIDE_INCOMING;
	result.start_wall_ns = merge->splice.start_wall_ns;
	buffer_seal(out);
	splice_release(&merge->splice);
	reel_release(&merge->reels[SIDE_STORED]);
	reel_release(&merge->reels[SIDE_INCOMING]);
	free(merge);
	return result;
}

int64_t common_prefix(const struct event_buffer *a, const struct event_buffer *b)
{
	struct buffer_reader *one = buffer_reader_new(a), *other = buffer_reader_new(b);
	const struct event *event, *twin;
	int64_t count = 0;

	while ((event = buffer_read(one)) && (twin = buffer_read(other)) &&
	       same_content(event, twin))
		count++;
	buffer_reader_free(one);
	buffer_reader_free(other);
	return count;
}
