#include "support/capture.h"

#include "base/memory.h"
#include "parse/parser.h"

#include <stdio.h>

static const char *kept_text(const char *text)
{
	return text ? keep(xstrdup(text)) : NULL;
}

static void *kept_copy(const void *items, size_t size)
{
	return size ? memcpy(keep(xcalloc(size, 1)), items, size) : NULL;
}

static void own_pause(struct pause *pause)
{
	struct phase *phases = kept_copy(pause->phases, pause->phase_count * sizeof *phases);

	for (size_t i = 0; phases && i < pause->phase_count; i++)
		phases[i].name = kept_text(phases[i].name);
	pause->phases = phases;
	pause->cause = kept_text(pause->cause);
	pause->age_bytes = kept_copy(pause->age_bytes, pause->age_count * sizeof(int64_t));
}

static void *begin_run(struct sink *sink, const struct run_origin *origin, struct error *err)
{
	(void)origin, (void)err;
	((struct capture *)sink)->run_count++;
	return sink;
}

static int take_event(struct sink *sink, void *run, const struct event *given, struct error *err)
{
	struct capture *capture = (struct capture *)sink;
	struct event *event = APPEND(capture);

	(void)run, (void)err;
	*event = *given;
	event->place.file = NULL;
	if (event->type == EVENT_PAUSE) {
		own_pause(&event->pause);
	} else if (event->type == EVENT_CYCLE) {
		event->cycle.name = kept_text(event->cycle.name);
		event->cycle.cause = kept_text(event->cycle.cause);
	} else if (event->type == EVENT_SAFEPOINT) {
		event->safepoint.operation = kept_text(event->safepoint.operation);
	} else if (event->type == EVENT_STALL) {
		event->stall.thread = kept_text(event->stall.thread);
	} else if (event->type == EVENT_SAMPLE) {
		event->sample.cause = kept_text(event->sample.cause);
	} else if (event->type == EVENT_FACT) {
		capture->facts[event->fact.key] = event->fact.number;
	}
	return 0;
}

static int end_run(struct sink *sink, void *run, struct error *err)
{
	(void)sink, (void)run, (void)err;
	return 0;
}

struct capture *capture_bytes(struct span bytes, uint64_t *seed)
{
	struct capture *capture = keep(xcalloc(1, sizeof *capture));
	struct parser *parser = parser_new(&capture->sink);
	struct unpack_target *target = parser_target(parser);
	int status = 0;

	capture->sink = (struct sink){ begin_run, take_event, end_run };
	for (size_t key = 0; key < FACT_KEY_COUNT; key++)
		capture->facts[key] = UNKNOWN;
	target->begin(target, "test.log", false, &capture->err);
	while (status == 0 && !span_empty(bytes)) {
		size_t length = seed ? 1 + random_below(seed, 300) : SIZE_MAX;
		struct span read = { bytes.at,
				     length < span_length(bytes) ? bytes.at + length : bytes.end };

		status = target->take(target, read, &capture->err);
		bytes.at = read.end;
	}
	capture->failed = status < 0 || target->end(target, &capture->err) < 0 ||
			  parser_finish(parser, &capture->err) < 0;
	parser_free(parser);
	keep(capture->items);
	return capture;
}

struct capture *capture_text(const char *text)
{
	return capture_bytes(span_of(text), NULL);
}

struct span read_fixture(const char *path)
{
	FILE *file = must_exist(fopen(path, "rb"));
	size_t size = fseek(file, 0, SEEK_END) == 0 ? (size_t)ftell(file) : 0;
	char *bytes = keep(xcalloc(size + 1, 1));

	rewind(file);
	cr_assert(fread(bytes, 1, size, file) == size);
	fclose(file);
	return (struct span){ bytes, bytes + size };
}

size_t count_of_type(const struct capture *capture, enum event_type type)
{
	size_t count = 0;

	for (size_t i = 0; i < capture->count; i++)
		count += capture->items[i].type == type;
	return count;
}

const struct event *nth_of_type(const struct capture *capture, enum event_type type, size_t nth)
{
	const struct event *found = NULL;

	for (size_t i = 0; i < capture->count && !found; i++)
		if (capture->items[i].type == type && nth-- == 0)
			found = &capture->items[i];
	cr_assert(found != NULL, "too few events of type %d", type);
	return must_exist((void *)found);
}

const struct pause *nth_pause(const struct capture *capture, size_t nth)
{
	return &nth_of_type(capture, EVENT_PAUSE, nth)->pause;
}

const struct pause *only_pause(const char *text, int64_t duration_ns)
{
	const struct capture *capture = capture_text(text);

	cr_assert(!capture->failed, "%s", capture->err.message);
	cr_assert_eq(capture->run_count, 1);
	cr_assert_eq(count_of_type(capture, EVENT_UNREAD), 0);
	cr_assert_eq(count_of_type(capture, EVENT_PAUSE), 1);
	cr_assert_eq(nth_of_type(capture, EVENT_PAUSE, 0)->duration_ns, duration_ns);
	return nth_pause(capture, 0);
}
