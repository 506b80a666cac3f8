#include "store/splice.h"

#include "base/memory.h"
#include "store/event_equal.h"

#include <stdlib.h>

/* Without GC ids, a silence this many times the longest of late means that pauses are missing. */
#define SILENCE_FACTOR 3

/* What becomes of a side's remarks. */
enum treatment {
	KEEP,	   /* this side shows all that lies between two actions */
	AT_SEAM,   /* it shows a part: its own ends and gaps are no longer the run's */
	OVERRULED, /* the other side shows it all, but may lack facts */
};

static const struct event_totals *outline_of(const struct splice *splice, enum side side)
{
	return &splice->reels[side].buffer->totals;
}

static char *given_flags_of(const struct event_buffer *buffer)
{
	struct buffer_reader *reader = buffer_reader_new(buffer);
	const struct event *event;
	char *flags = NULL;

	while (!flags && totals_have_fact(&buffer->totals, FACT_GIVEN_FLAGS) &&
	       (event = buffer_read(reader)))
		if (event->type == EVENT_FACT && event->fact.key == FACT_GIVEN_FLAGS)
			flags = xstrdup(event->fact.text);
	buffer_reader_free(reader);
	return flags;
}

void splice_init(struct splice *splice, struct reel *reels, enum side senior,
		 struct event_buffer *out)
{
	*splice = (struct splice){
		reels, out, senior, 1U << senior, .start_wall_ns = UNKNOWN, .last_gc_id = UNKNOWN
	};
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (!known(outline_of(splice, other_side(side))->first_wall_ns))
			splice->start_wall_ns = known_or(outline_of(splice, side)->start_wall_ns,
							 splice->start_wall_ns);
	splice->given_flags = given_flags_of(reels[SIDE_INCOMING].buffer);
	event_init(&splice->reached, EVENT_GAP);
}

void splice_release(struct splice *splice)
{
	free(splice->given_flags);
}

const struct event *with_date(const struct event *event, int64_t start_wall_ns, struct event *dated)
{
	if (known(event->wall_ns) || !known(start_wall_ns))
		return event;
	*dated = *event;
	dated->wall_ns = plus(start_wall_ns, event->uptime_ns);
	return dated;
}

static void note_reach(struct splice *splice, const struct event *event)
{
	int64_t duration_ns = known_or(event->duration_ns, 0);

	if (event_end_ns(event) <= splice->reached.time_ns)
		return;
	splice->reached.time_ns = event_end_ns(event);
	splice->reached.uptime_ns = plus(event->uptime_ns, duration_ns);
	splice->reached.wall_ns = plus(event->wall_ns, duration_ns);
}

static void put(struct splice *splice, const struct event *event)
{
	struct event changed;

	if (event->type == EVENT_FACT && event->fact.key == FACT_GIVEN_FLAGS &&
	    splice->given_flags) {
		changed = *event;
		changed.fact.text = splice->given_flags;
		event = &changed;
	}
	note_reach(splice, event);
	buffer_append(splice->out, with_date(event, splice->start_wall_ns, &changed));
}

/* A log that is cut short may suggest an older or newer JDK than the whole of it shows. */
static bool fact_outlives_its_side(const struct splice *splice, enum side side, enum fact_key key)
{
	const struct event_totals *own = outline_of(splice, side);
	const struct event_totals *other = outline_of(splice, other_side(side));

	if (key == FACT_FROM_START || totals_have_fact(other, key))
		return false;
	return (key != FACT_JDK_AT_LEAST && key != FACT_JDK_AT_MOST) ||
	       (own->gc_event_count && own->first_time_ns != other->first_time_ns);
}

static bool survives_seam(const struct splice *splice, enum side side, const struct event *remark)
{
	const struct event_totals *out = &splice->out->totals;

	switch (remark->type) {
	case EVENT_TICK:
		return !is_seam(remark) && !out->counts[EVENT_TICK] && !out->gc_event_count;
	case EVENT_FACT:
		if (remark->fact.key == FACT_STARTED_AT)
			return !totals_have_fact(out, FACT_STARTED_AT);
		return remark->fact.key != FACT_FROM_START || side == splice->senior;
	case EVENT_NOTICE:
		return remark->notice.kind != NOTICE_PAUSES_HIDDEN ||
		       !outline_of(splice, other_side(side))->counts[EVENT_PAUSE];
	default:
		return remark->type != EVENT_GAP;
	}
}

static void pass_remarks(struct splice *splice, enum side side, enum treatment treatment)
{
	const struct event *remark;

	while ((remark = reel_take_remark(&splice->reels[side]))) {
		if (treatment == KEEP ||
		    (treatment == AT_SEAM && survives_seam(splice, side, remark)) ||
		    (treatment == OVERRULED && remark->type == EVENT_FACT &&
		     fact_outlives_its_side(splice, side, remark->fact.key)))
			put(splice, remark);
		else if (treatment == AT_SEAM && remark->type == EVENT_TICK)
			note_reach(splice, remark);
	}
}

static void pass_action(struct splice *splice, enum side side)
{
	bool holds_full = reel_peek(&splice->reels[side], 0)->holds_full;
	const struct event *action = reel_take_action(&splice->reels[side]);
	struct event full;

	if (!action)
		return;
	if (holds_full) {
		full = *action;
		full.pause.kind = PAUSE_FULL;
		full.pause.marks |= MARK_HOLDS_YOUNG;
		action = &full;
	}
	splice->last_gc_id = max_known(splice->last_gc_id, event_gc_id(action));
	if (action->type == EVENT_PAUSE)
		splice->recent_pause_ns[splice->out->totals.counts[EVENT_PAUSE] % RECENT_PAUSES] =
			action->time_ns;
	put(splice, action);
}

static enum side side_to_keep(struct splice *splice)
{
	enum side senior = splice->senior, junior = other_side(senior);

	if (splice->last_sides != BOTH_SIDES)
		return splice->last_sides == 1U << senior ? senior : junior;
	return reel_peek(&splice->reels[senior], 0)->after_gap &&
			       !reel_peek(&splice->reels[junior], 0)->after_gap
		       ? junior
		       : senior;
}

void splice_common_action(struct splice *splice, enum side best)
{
	enum side kept = side_to_keep(splice);

	pass_remarks(splice, other_side(kept), OVERRULED);
	pass_remarks(splice, kept, KEEP);
	pass_action(splice, best);
	reel_take_action(&splice->reels[other_side(best)]);
	splice->last_sides = BOTH_SIDES;
}

/* UNKNOWN when neither side has two pauses near the seam. */
static int64_t longest_silence(struct splice *splice, struct reel *next)
{
	int64_t count = splice->out->totals.counts[EVENT_PAUSE], longest = UNKNOWN, last = UNKNOWN;
	const struct glimpse *glimpse;

	for (int64_t i = max_known(count - RECENT_PAUSES + 1, 1); i < count; i++)
		longest =
			max_known(longest, minus(splice->recent_pause_ns[i % RECENT_PAUSES],
						 splice->recent_pause_ns[(i - 1) % RECENT_PAUSES]));
	for (size_t i = 0; (glimpse = reel_peek(next, i)); i++) {
		if (glimpse->event.type == EVENT_PAUSE) {
			longest = max_known(longest, minus(glimpse->event.time_ns, last));
			last = glimpse->event.time_ns;
		}
	}
	return longest;
}

static bool actions_are_missing(struct splice *splice, struct reel *next, int64_t silence_ns)
{
	const struct glimpse *glimpse;
	int64_t next_id = UNKNOWN;
	bool has_ids = false;

	for (size_t i = 0; (glimpse = reel_peek(next, i)); i++) {
		int64_t id = event_gc_id(&glimpse->event);

		has_ids |= known(id) && known(splice->last_gc_id);
		if (id > splice->last_gc_id)
			next_id = min_known(next_id, id);
	}
	if (has_ids)
		return minus(next_id, splice->last_gc_id) > MAX_ID_STEP;
	return silence_ns > known_or(times(longest_silence(splice, next), SILENCE_FACTOR), 0);
}

static void put_seam(struct splice *splice, enum side side)
{
	struct reel *next = &splice->reels[side];
	const struct event *action = &reel_peek(next, 0)->event;
	int64_t resumes_ns =
		next->actions_passed ? action->time_ns : next->buffer->totals.first_time_ns;
	struct event gap = splice->reached, seam;

	event_init(&seam, EVENT_TICK);
	put(splice, &seam);
	gap.duration_ns = minus(resumes_ns, gap.time_ns);
	gap.place = action->place;
	/* Actions of different threads may cross at a seam, and then no time lies between them. */
	if (known_or(gap.duration_ns, 1) > 0 && actions_are_missing(splice, next, gap.duration_ns))
		put(splice, &gap);
}

void splice_own_action(struct splice *splice, enum side side, bool covered)
{
	enum side other = other_side(side);
	bool other_has_ended = !reel_peek(&splice->reels[other], 0);
	bool is_first = splice->out->totals.gc_event_count == 0;

	if (splice->last_sides & 1U << side) {
		if (other_has_ended)
			pass_remarks(splice, other, OVERRULED);
		pass_remarks(splice, side, KEEP);
	} else {
		if (other_has_ended || is_first)
			pass_remarks(splice, other, AT_SEAM);
		if (!covered && !is_first)
			put_seam(splice, side);
		pass_remarks(splice, side, AT_SEAM);
	}
	pass_action(splice, side);
	splice->last_sides = 1U << side;
}

enum side splice_ending(struct splice *splice, enum side further)
{
	bool is_first = splice->out->totals.gc_event_count == 0;
	enum side kept =
		is_first || splice->last_sides & 1U << further ? further : other_side(further);

	pass_remarks(splice, other_side(kept), OVERRULED);
	pass_remarks(splice, kept, KEEP);
	return kept;
}
