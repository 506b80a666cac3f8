#include "store/trim.h"

/* The last of each fact so far, the date of the cut, and a first tick. */
static void begin_trimmed(struct event_buffer *out, struct event *facts, int64_t date_ns,
			  const struct event *first)
{
	struct event tick = *first;

	facts[FACT_TRIMMED_AT] = event_of_fact((struct fact){ FACT_TRIMMED_AT, date_ns });
	for (enum fact_key key = 0; key < FACT_KEY_COUNT; key++)
		if (facts[key].place.line)
			buffer_append(out, &facts[key]);
	tick.type = EVENT_TICK;
	tick.duration_ns = UNKNOWN;
	buffer_append(out, &tick);
}

static bool is_fact(const struct event *event, enum fact_key key)
{
	return event->type == EVENT_FACT && event->fact.key == key;
}

void trim_run(struct event_buffer *run, int64_t date_ns)
{
	struct buffer_reader *reader = buffer_reader_new(run);
	struct event facts[FACT_KEY_COUNT] = { 0 };
	struct event_buffer out;
	bool is_kept = !known(date_ns);

	buffer_init(&out, run->spool, run->pool);
	for (const struct event *event; (event = buffer_read(reader));) {
		if (is_fact(event, FACT_WORK) ||
		    (known(date_ns) &&
		     (is_fact(event, FACT_FROM_START) || is_fact(event, FACT_TRIMMED_AT))))
			continue;
		if (!is_kept && is_gc_event(event->type) &&
		    plus(event->wall_ns, known_or(event->duration_ns, 0)) >= date_ns) {
			begin_trimmed(&out, facts, date_ns, event);
			is_kept = true;
		}
		if (is_kept) {
			buffer_append(&out, event);
		} else if (event->type == EVENT_FACT) {
			facts[event->fact.key] = *event;
			facts[event->fact.key].fact.text = pooled_name(out.pool, event->fact.text);
		}
	}
	buffer_reader_free(reader);
	buffer_seal(&out);
	if (is_kept)
		buffer_replace(run, &out);
}
