/* The first line of `explain`. */
#include "base/date.h"
#include "base/short_text.h"
#include "render/view/explanation.h"
#include "study/fleet.h"
#include "study/phrases.h"

#include <stdlib.h>
#include <string.h>

#define MOST_NAMES_IN_A_SENTENCE 5

static struct short_text lasting(int64_t ns)
{
	return human_duration((double)ns);
}

char *stop_title(const struct stop *stop)
{
	struct strbuf title = { 0 };

	if (stop->type == STOP_SAMPLED)
		strbuf_addf(&title, "%s collection%s between two jstat samples",
			    human_count((double)stop->count).text, plural((double)stop->count));
	else if (stop->kind == pause_kind_names[PAUSE_FULL])
		strbuf_addf(&title, "Full GC");
	else if (stop->type == STOP_PAUSE)
		strbuf_addf(&title, "%s pause", stop->kind);
	else
		strbuf_addf(&title, "%s", stop->kind ? stop->kind : "safepoint");
	if (stop->cause)
		strbuf_addf(&title, " (%s%s)", stop->type == STOP_STALL ? "thread " : "",
			    stop->cause);
	return title.text;
}

struct short_text stop_time(const struct explanation *it, int64_t after_ns)
{
	struct short_text date =
		date_text(plus(it->wall_ns, after_ns + known_or(it->zone_s, 0) * NS_PER_S));

	if (known(it->wall_ns))
		return short_text_of("%s",
				     date.text + strcspn(date.text, " ") + (it->wall_ns >= 0));
	return short_text_of("%.3f s", to_s(to_double(plus(it->uptime_ns, after_ns))));
}

static void add_stop(struct strbuf *sentence, const struct stop *stop)
{
	char *title = stop_title(stop);

	strbuf_addf(sentence, "%s%s",
		    stop->type == STOP_SAMPLED ? ""
		    : strchr("aeio", *title)   ? "an "
					       : "a ",
		    title);
	free(title);
}

static void add_start(struct strbuf *sentence, const struct explanation *it, int64_t start_ns)
{
	strbuf_addf(sentence, " from %s%s", known(it->wall_ns) ? "" : "uptime ",
		    stop_time(it, start_ns).text);
}

static void add_gc(struct strbuf *sentence, const struct explanation *it)
{
	const struct stop_totals *totals = &it->totals;
	const struct stop *worst = totals->worst_gc;

	if (worst && 2 * worst->gc_ns >= totals->gc_ns + totals->pacing_ns) {
		add_stop(sentence, worst);
		strbuf_addf(sentence, " %s for %s",
			    worst->type == STOP_STALL ? "held a thread" : "stopped the JVM",
			    lasting(worst->gc_ns).text);
		add_start(sentence, it, worst->start_ns + known_or(worst->reach_ns, 0));
	} else if (totals->pacing_ns > totals->gc_ns || !worst) {
		strbuf_addf(sentence, "the collector slowed allocating threads by %s in all",
			    lasting(totals->pacing_ns).text);
	} else {
		strbuf_addf(sentence, "GC held %s for %s of %s, in %s stops of %s %s",
			    2 * totals->pause_ns < totals->gc_ns && worst->type == STOP_STALL
				    ? "threads"
				    : "the JVM",
			    lasting(totals->gc_ns).text, lasting(it->covered_ns).text,
			    human_count((double)totals->gc_count).text,
			    worst->type == STOP_SAMPLED ? "at worst about" : "at most",
			    lasting(worst->gc_ns / worst->count).text);
	}
}

static void add_other(struct strbuf *sentence, const struct explanation *it)
{
	const struct stop *worst = it->totals.worst_other;
	int64_t all_ns = it->totals.reach_ns + it->totals.other_ns;

	if (2 * stop_other_ns(worst) < all_ns) {
		strbuf_addf(sentence, "safepoints held the JVM for %s of %s outside GC",
			    lasting(all_ns).text, lasting(it->covered_ns).text);
		return;
	}
	if (worst->reach_ns > worst->other_ns) {
		strbuf_addf(sentence, "the time to safepoint was %s",
			    lasting(worst->reach_ns).text);
		add_start(sentence, it, worst->start_ns);
		strbuf_addf(sentence, ", for ");
		add_stop(sentence, worst);
		strbuf_addf(sentence, " that itself took %s",
			    lasting(worst->gc_ns > 0 ? worst->gc_ns : worst->other_ns).text);
		return;
	}
	if (worst->gc_ns > 0)
		strbuf_addf(sentence, "the safepoint around ");
	add_stop(sentence, worst);
	if (worst->gc_ns > 0)
		strbuf_addf(sentence, " of %s", lasting(worst->gc_ns).text);
	strbuf_addf(sentence, " stopped the JVM for %s", lasting(stop_length_ns(worst)).text);
	add_start(sentence, it, worst->start_ns);
}

static void add_blind_spot(struct strbuf *sentence, const struct study *study)
{
	const struct explanation *it = explanation_of(study);
	const struct diagnosis *diagnosis = study->diagnosis;

	switch (it->blind_spot) {
	case BLIND_NO_CLOCK:
		strbuf_addf(sentence, "it %s",
			    it->missing_clock ? it->missing_clock : "has no time stamps");
		break;
	case BLIND_BEFORE_START:
		strbuf_addf(sentence, "it begins %s later", lasting(it->first_ns).text);
		break;
	case BLIND_RESTART:
		strbuf_addf(sentence, "a restart follows this run, which has no dates");
		break;
	case BLIND_AFTER_END:
		strbuf_addf(sentence, "it ends %s earlier%s", lasting(-it->last_ns).text,
			    diagnosis->ran_to_end ? ", with the JVM's exit" : "");
		break;
	case BLIND_CUT_PAUSE:
		strbuf_addf(sentence, "it ends inside %s", diagnosis->cut_pause.text);
		add_start(sentence, it, it->cut_pause_ns);
		strbuf_addf(sentence, ", which may be the cause");
		break;
	case BLIND_GAP:
		strbuf_addf(sentence, "a gap takes %s of the span", lasting(it->gap_ns).text);
		break;
	case BLIND_UNREAD_LINE:
		strbuf_addf(sentence, "a GC line there was not understood");
		break;
	default:
		strbuf_addf(sentence, "it leaves the pauses out; log with %s",
			    logging_flags_for(&study->run, NEED_PAUSES));
	}
}

char *run_answer_sentence(const struct study *study)
{
	static const char *const openings[ANSWER_COUNT] = { "The log does not cover that moment: ",
							    "No: ", "Partly: ", "Yes: " };
	const struct explanation *it = explanation_of(study);
	const struct stop_totals *totals = &it->totals;
	struct strbuf sentence = { xstrdup(openings[it->answer]) };

	if (it->answer == ANSWER_NOT_COVERED) {
		add_blind_spot(&sentence, study);
	} else if (it->answer != ANSWER_YES && it->is_held_otherwise &&
		   (it->answer == ANSWER_NO ||
		    totals->reach_ns + totals->other_ns > totals->gc_ns ||
		    (totals->worst_gc &&
		     stop_other_ns(totals->worst_other) > totals->worst_gc->gc_ns))) {
		add_other(&sentence, it);
		if (it->answer == ANSWER_NO || totals->worst_other->gc_ns == 0)
			strbuf_addf(&sentence, "; GC took %s", lasting(totals->gc_ns).text);
	} else if (it->answer != ANSWER_NO) {
		add_gc(&sentence, it);
	} else if (totals->worst_gc) {
		strbuf_addf(&sentence, "GC took only %s of the %s around that moment",
			    lasting(totals->gc_ns).text, lasting(it->covered_ns).text);
	} else {
		strbuf_addf(&sentence, "GC did not stop the JVM in the %s around that moment",
			    lasting(it->covered_ns).text);
	}
	strbuf_addf(&sentence, ".");
	return sentence.text;
}

static void add_names(struct strbuf *sentence, const struct studies *studies, const size_t *order,
		      size_t count)
{
	char **names = distinct_run_names(studies);

	for (size_t i = 0; i < count && i < MOST_NAMES_IN_A_SENTENCE; i++)
		strbuf_addf(sentence, "%s%s", i > 0 ? ", " : ": ", names[order[i]]);
	if (count > MOST_NAMES_IN_A_SENTENCE)
		strbuf_addf(sentence, " and %zu more", count - MOST_NAMES_IN_A_SENTENCE);
	for (size_t i = 0; i < studies->count; i++)
		free(names[i]);
	free(names);
}

char *answer_sentence(const struct studies *studies, const size_t *order)
{
	const struct study *first = studies->items[order[0]];
	enum answer answer = explanation_of(first)->answer;
	size_t counts[ANSWER_COUNT] = { 0 }, holes = 0, held = 0, silent = 0, running;
	struct strbuf sentence = { 0 };

	for (size_t i = 0; i < studies->count; i++) {
		const struct explanation *it = explanation_of(studies->items[i]);

		counts[it->answer]++;
		holes += it->answer == ANSWER_NOT_COVERED && has_hole(it);
		held += it->answer == ANSWER_NO && it->is_held_otherwise;
		silent +=
			it->answer == ANSWER_NOT_COVERED &&
			(it->blind_spot == BLIND_NO_CLOCK || it->blind_spot == BLIND_PAUSES_HIDDEN);
	}
	running = studies->count - counts[ANSWER_NOT_COVERED] + holes;
	if (running <= 1) {
		sentence.text = run_answer_sentence(first);
	} else if (answer == ANSWER_NO) {
		strbuf_addf(&sentence,
			    "No: GC held up none of the %zu JVMs whose logs cover that moment",
			    running);
		if (held > 0)
			strbuf_addf(&sentence, ", but safepoints held up %zu", held);
	} else if (answer == ANSWER_NOT_COVERED) {
		strbuf_addf(&sentence, "The log does not cover that moment for %zu of %zu JVMs",
			    holes, running);
		add_names(&sentence, studies, order, holes);
	} else {
		strbuf_addf(&sentence, "%s %zu of %zu running JVMs",
			    answer == ANSWER_YES ? "Yes: GC stopped"
						 : "Partly: GC had a share in stopping",
			    counts[answer], running);
		add_names(&sentence, studies, order, counts[answer]);
		if (answer == ANSWER_YES && counts[ANSWER_PARTLY] > 0)
			strbuf_addf(&sentence, "; and %zu more partly", counts[ANSWER_PARTLY]);
	}
	if (running > 1)
		strbuf_addf(&sentence, ".");
	if (silent > 0 && answer != ANSWER_NOT_COVERED)
		strbuf_addf(&sentence, " For %zu more, the log cannot tell.", silent);
	return sentence.text;
}
