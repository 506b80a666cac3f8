#include "cli/typed_time.h"

#include "base/date.h"
#include "base/memory.h"
#include "base/names.h"
#include "cli/console.h"
#include "input/rotated_name.h"

#include <stdlib.h>

#define MINUTE_NS (60 * NS_PER_S)
#define HOUR_NS (60 * MINUTE_NS)
#define DAY_NS (24 * HOUR_NS)

/* The dates that one run logged in one zone, without a gap. */
struct zoned_span {
	int64_t first_ns, last_ns, zone_s;
	int64_t covered_from_ns; /* where the zone changed, the end of the span before */
};

struct surveyed_run {
	const char *file, *label, *host; /* interned */
	int64_t end_uptime_ns, end_wall_ns;
	struct zoned_span present;
};

struct time_survey {
	struct sink sink;
	struct surveyed_run **items;
	size_t count, capacity;
	LIST_OF(struct zoned_span) spans;
	int64_t first_wall_ns, last_wall_ns;
	struct names names;
	struct time_bound *lent[2]; /* to --from and --to */
};

int typed_time_read(const char *option, const char *text, struct typed_time *time,
		    struct error *err)
{
	const char *colon = text ? strchr(text, ':') : NULL;

	*time = (struct typed_time){ TIME_ABSENT, option, text, UNKNOWN, UNKNOWN };
	if (!text)
		return 0;
	if (parse_date(text, &time->ns, NULL))
		time->form = TIME_DATE;
	else if (parse_time_of_day(text, &time->ns, &time->zone_s))
		time->form = TIME_OF_DAY;
	else if (parse_duration(text + (*text == '-'), NS_PER_S, &time->ns))
		time->form = *text == '-' ? TIME_BEFORE_END : TIME_UPTIME;
	else
		return error_set(
			err,
			"--%s %s: give an uptime such as 90s or 2h, a time such as 02:19 or "
			"02:19Z, a date such as 2026-03-01T14:05:00+01:00, or a time before "
			"the log's end such as -10m",
			option, text);
	time->is_to_a_minute = time->ns % MINUTE_NS == 0 &&
			       (colon ? colon[1 + strspn(colon + 1, "0123456789")] != ':'
				      : !strchr("0123456789sS", text[strlen(text) - 1]));
	/* `export` stamps its samples this way. */
	if (time->form == TIME_UPTIME && time->ns >= BEYOND_ANY_UPTIME_NS) {
		time->form = TIME_DATE;
		/* A double holds such a time to the microsecond only. */
		time->ns = (time->ns + NS_PER_US / 2) / NS_PER_US * NS_PER_US;
	}
	return 0;
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	struct time_survey *survey = (struct time_survey *)sink;
	struct surveyed_run *run = xcalloc(1, sizeof *run);

	(void)err;
	run->label = pooled_name(&survey->names, origin->label);
	run->host = pooled_name(&survey->names, origin->host);
	run->end_uptime_ns = run->end_wall_ns = UNKNOWN;
	run->present = (struct zoned_span){ UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN };
	return *APPEND(survey) = run;
}

static int close_span(struct sink *sink, void *handle, struct error *err)
{
	struct time_survey *survey = (struct time_survey *)sink;
	struct surveyed_run *run = handle;

	(void)err;
	survey->first_wall_ns = min_known(survey->first_wall_ns, run->present.first_ns);
	survey->last_wall_ns = max_known(survey->last_wall_ns, run->present.last_ns);
	run->end_wall_ns = max_known(run->end_wall_ns, run->present.last_ns);
	if (known(run->present.first_ns) && known(run->present.zone_s))
		*APPEND(&survey->spans) = run->present;
	run->present.covered_from_ns = run->end_wall_ns;
	run->present.first_ns = run->present.last_ns = UNKNOWN;
	return 0;
}

static int take_event(struct sink *sink, void *handle, const struct event *event, struct error *err)
{
	struct names *names = &((struct time_survey *)sink)->names;
	struct surveyed_run *run = handle;
	int64_t length_ns = known_or(event->duration_ns, 0);

	if (!run->file)
		run->file = pooled_name(names, event->place.file);
	if (event->type == EVENT_FACT && event->fact.key == FACT_HOST && !run->host)
		run->host = pooled_name(names, event->fact.text);
	if (event->type == EVENT_FACT && event->fact.key == FACT_ZONE) {
		close_span(sink, run, err);
		run->present.zone_s = event->fact.number;
	}
	if (event->type == EVENT_GAP) {
		close_span(sink, run, err);
		run->present.covered_from_ns = UNKNOWN;
		return 0;
	}
	run->end_uptime_ns = max_known(run->end_uptime_ns, plus(event->uptime_ns, length_ns));
	run->present.first_ns = known_or(run->present.first_ns, event->wall_ns);
	run->present.last_ns = max_known(run->present.last_ns, plus(event->wall_ns, length_ns));
	return 0;
}

struct time_survey *time_survey_new(void)
{
	struct time_survey *survey = xcalloc(1, sizeof *survey);

	survey->sink = (struct sink){ begin_run, take_event, close_span };
	survey->first_wall_ns = survey->last_wall_ns = UNKNOWN;
	return survey;
}

struct sink *time_survey_sink(struct time_survey *survey)
{
	return &survey->sink;
}

void time_survey_free(struct time_survey *survey)
{
	for (size_t i = 0; i < survey->count; i++)
		free(survey->items[i]);
	free(survey->items);
	free(survey->spans.items);
	free(survey->lent[0]);
	free(survey->lent[1]);
	names_release(&survey->names);
	free(survey);
}

static int64_t distance_ns(const struct zoned_span *span, int64_t wall_ns)
{
	return max_known(max_known(span->first_ns - wall_ns, wall_ns - span->last_ns), 0);
}

static const struct zoned_span *span_near(const struct time_survey *survey, int64_t wall_ns)
{
	static const struct zoned_span none = { 0, 0, UNKNOWN };
	const struct zoned_span *nearest = &none;

	for (size_t i = 0; i < survey->spans.count; i++)
		if (i == 0 ||
		    distance_ns(&survey->spans.items[i], wall_ns) < distance_ns(nearest, wall_ns))
			nearest = &survey->spans.items[i];
	return nearest;
}

static int64_t zone_at(const struct time_survey *survey, int64_t wall_ns)
{
	return span_near(survey, wall_ns)->zone_s;
}

static bool is_covered(const struct time_survey *survey, int64_t wall_ns)
{
	for (size_t i = 0; i < survey->spans.count; i++) {
		const struct zoned_span *span = &survey->spans.items[i];

		if (wall_ns >= known_or(span->covered_from_ns, span->first_ns) &&
		    wall_ns <= span->last_ns)
			return true;
	}
	return false;
}

/* A moment that a time of day may mean. */
struct moment_choice {
	int64_t wall_ns, outside_ns; /* how far it lies outside the input */
	bool is_shown; /* by the clocks then: when summer time begins, an hour is left out */
};

/* When summer time ends, an hour comes twice, and the log may have only one of them. */
static bool is_likelier(const struct time_survey *survey, struct moment_choice a,
			struct moment_choice b)
{
	if ((a.outside_ns == 0) != (b.outside_ns == 0))
		return a.outside_ns == 0;
	if (a.is_shown != b.is_shown)
		return a.is_shown;
	if (a.outside_ns != b.outside_ns)
		return a.outside_ns < b.outside_ns;
	if (llabs(a.wall_ns - b.wall_ns) < DAY_NS / 2 &&
	    is_covered(survey, a.wall_ns) != is_covered(survey, b.wall_ns))
		return is_covered(survey, a.wall_ns);
	return a.wall_ns > b.wall_ns;
}

/* Weighs the days around the input's end, by the clocks of that zone. */
static void weigh_zone(const struct typed_time *time, const struct time_survey *survey,
		       int64_t zone_s, struct moment_choice *best)
{
	const struct zoned_span input = { survey->first_wall_ns, survey->last_wall_ns };
	int64_t latest_ns = input.last_ns -
			    (input.last_ns + zone_s * NS_PER_S - time->ns + 2 * DAY_NS) % DAY_NS;

	for (int64_t wall_ns = latest_ns - DAY_NS; wall_ns <= latest_ns + DAY_NS;
	     wall_ns += DAY_NS) {
		struct moment_choice next = { wall_ns, distance_ns(&input, wall_ns),
					      known(time->zone_s) ||
						      zone_at(survey, wall_ns) == zone_s };

		if (!known(best->wall_ns) || is_likelier(survey, next, *best))
			*best = next;
	}
}

static int refuse_other_zone(const struct typed_time *time, const struct time_survey *survey,
			     int64_t wall_ns, struct error *err)
{
	const struct zoned_span *own = span_near(survey, wall_ns);
	int64_t zone_s = own->zone_s;

	for (size_t i = 0; i < survey->spans.count; i++) {
		const struct zoned_span *span = &survey->spans.items[i];

		/* Summer time ends one span where the next begins. */
		if (span->zone_s != zone_s && (distance_ns(span, wall_ns) == 0 ||
					       min_known(span->last_ns, own->last_ns) >
						       max_known(span->first_ns, own->first_ns)))
			return error_set(
				err, "--%s %s: the JVMs log in different zones; give %s%s or %s%s",
				time->option, time->text, time->text, zone_text(zone_s).text,
				time->text, zone_text(span->zone_s).text);
	}
	return 0;
}

static int resolve_time_of_day(const struct typed_time *time, const struct time_survey *survey,
			       int64_t *wall_ns, struct error *err)
{
	const struct zoned_span *spans = survey->spans.items;
	struct moment_choice best = { UNKNOWN, INT64_MAX };

	if (!known(survey->last_wall_ns))
		return error_set(
			err,
			"--%s %s: the log has no dates; give an uptime or a time before its "
			"end such as -10m, or add --started-at DATE",
			time->option, time->text);
	if (!known(time->zone_s) && survey->spans.count == 0)
		return error_set(err,
				 "--%s %s: the zone of the log is unknown; give %sZ for UTC, or an "
				 "offset as in %s+01:00",
				 time->option, time->text, time->text, time->text);
	if (known(time->zone_s))
		weigh_zone(time, survey, time->zone_s, &best);
	for (size_t i = 0; i < survey->spans.count && !known(time->zone_s); i++)
		if (i == 0 || spans[i].zone_s != spans[i - 1].zone_s)
			weigh_zone(time, survey, spans[i].zone_s, &best);
	*wall_ns = best.wall_ns;
	return known(time->zone_s) ? 0 : refuse_other_zone(time, survey, *wall_ns, err);
}

static bool is_restarted(const struct time_survey *survey, size_t index)
{
	const struct surveyed_run *run = survey->items[index];

	for (size_t i = index + 1; i < survey->count; i++) {
		const struct surveyed_run *later = survey->items[i];

		if (run->file && later->file && same_rotated_set(run->file, later->file) &&
		    run->host == later->host && run->label == later->label)
			return true;
	}
	return false;
}

/*
 * Runs with dates share one end. One without counts from its own, unless a restart follows it: how
 * long before the end that run lies, nobody knows.
 */
static struct time_bound resolve_before_end(const struct typed_time *time,
					    struct time_survey *survey)
{
	struct time_bound shared = { UNKNOWN, minus(survey->last_wall_ns, time->ns) };
	struct time_bound *by_run = survey->lent[survey->lent[0] != NULL] =
		xcalloc(survey->count + 1, sizeof *by_run);
	size_t restarted = 0;

	for (size_t i = 0; i < survey->count; i++) {
		const struct surveyed_run *run = survey->items[i];

		if (known(run->end_wall_ns)) {
			by_run[i] = (struct time_bound){ UNKNOWN, survey->last_wall_ns - time->ns };
			continue;
		}
		by_run[i] =
			(struct time_bound){ known_or(run->end_uptime_ns, 0) - time->ns, UNKNOWN };
		if (is_restarted(survey, i)) {
			by_run[i].uptime_ns = BEYOND_ANY_UPTIME_NS;
			restarted++;
		} else if (!known(survey->last_wall_ns)) {
			shared = by_run[i];
		}
	}
	if (restarted > 0)
		console_say("--%s %s: the log has no dates, so a run before a restart counts as "
			    "earlier than that (runs affected: %zu)",
			    time->option, time->text, restarted);
	shared.by_run = by_run;
	shared.run_count = survey->count;
	return shared;
}

static int resolve(const struct typed_time *time, struct time_survey *survey,
		   struct time_bound *bound, struct error *err)
{
	*bound = (struct time_bound){ time->form == TIME_UPTIME ? time->ns : UNKNOWN,
				      time->form == TIME_DATE ? time->ns : UNKNOWN };
	if (time->form == TIME_BEFORE_END)
		*bound = resolve_before_end(time, survey);
	return time->form == TIME_OF_DAY ? resolve_time_of_day(time, survey, &bound->wall_ns, err)
					 : 0;
}

/* Whoever asks about a JVM that has just died or hung does not mean yesterday. */
static void warn_of_day_before(const struct typed_time *time, const struct time_survey *survey,
			       int64_t wall_ns)
{
	int64_t short_by_ns =
		time->form == TIME_OF_DAY ? wall_ns + DAY_NS - survey->last_wall_ns : 0;

	if (short_by_ns > 0 && short_by_ns <= HOUR_NS)
		console_say("warning: --%s %s means the day before, since the log ends %s short of "
			    "the next %s; for that one, give its date",
			    time->option, time->text, human_duration((double)short_by_ns).text,
			    time->text);
}

int typed_time_resolve(const struct typed_time *time, struct time_survey *survey,
		       struct time_bound *bound, struct error *err)
{
	if (resolve(time, survey, bound, err) < 0)
		return -1;
	warn_of_day_before(time, survey, bound->wall_ns);
	return 0;
}

static void announce(const struct typed_time *time, const struct time_survey *survey,
		     struct time_bound bound)
{
	char *moment;

	if (!depends_on_log(time) || !known(bound.wall_ns))
		return;
	moment = date_in_both_zones(bound.wall_ns, zone_at(survey, bound.wall_ns));
	console_say("--%s %s is %s", time->option, time->text, moment);
	free(moment);
}

int typed_window_resolve(const struct typed_time *from, const struct typed_time *to,
			 struct time_survey *survey, struct window_options *options,
			 struct error *err)
{
	int64_t *from_ns = &options->from.wall_ns, *to_ns = &options->to.wall_ns, late_ns;

	if (typed_time_resolve(from, survey, &options->from, err) < 0 ||
	    resolve(to, survey, &options->to, err) < 0)
		return -1;
	/* The log may end inside the window. Two times in the wrong order are no such case. */
	late_ns = minus(*from_ns, *to_ns);
	if (late_ns > 0 && !(from->form == to->form && from->ns > to->ns && late_ns < DAY_NS / 2)) {
		int64_t days_ns = (late_ns + DAY_NS - 1) / DAY_NS * DAY_NS;

		if (to->form == TIME_OF_DAY && (from->form == TIME_OF_DAY || late_ns > DAY_NS / 2))
			*to_ns += days_ns;
		else if (from->form == TIME_OF_DAY && to->form == TIME_DATE)
			*from_ns -= days_ns;
	}
	if (minus(options->from.uptime_ns, options->to.uptime_ns) > 0 ||
	    minus(*from_ns, *to_ns) > 0)
		return error_set(err, "--from lies after --to");
	announce(from, survey, options->from);
	announce(to, survey, options->to);
	return 0;
}
