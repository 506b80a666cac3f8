#include "store/inserter.h"

#include "base/memory.h"
#include "store/abridge.h"
#include "store/batch.h"
#include "store/dictionary.h"

#include <stdlib.h>

#define NUMBER_WIDTH 21 /* with the punctuation after it */

struct inserter {
	struct store *store;
	struct batch *batches[EVENT_TYPE_COUNT];
	struct caption_cache captions;
	/* Of the event being added. */
	int64_t id;
	struct batch *batch;
	struct caption caption;
};

struct inserter *inserter_new(struct store *store)
{
	struct inserter *inserter = xcalloc(1, sizeof *inserter);

	inserter->store = store;
	batch_register(store);
	return inserter;
}

void inserter_free(struct inserter *inserter)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		batch_free(inserter->batches[type]);
	free(inserter);
}

static int64_t number_of(struct inserter *inserter, const struct caption *caption)
{
	return caption_number(inserter->store, &inserter->captions, inserter->id, caption);
}

/* By hand, because printf would take longer than the insert. */
static char *put_number(char *out, int64_t number, char after)
{
	char digits[NUMBER_WIDTH], *first = digits + sizeof digits;

	if (number < 0) {
		out = stpcpy(out, "null");
	} else {
		do
			*--first = (char)('0' + number % 10);
		while (number /= 10);
		out = mempcpy(out, first, digits + sizeof digits - first);
	}
	*out++ = after;
	return out;
}

static int64_t ages_cell(struct inserter *inserter, const struct pause *pause)
{
	char json[MAX_AGE * NUMBER_WIDTH + 1], *out = json;

	if (pause->age_count == 0)
		return UNKNOWN;
	*out++ = '[';
	for (size_t i = 0; i < pause->age_count; i++)
		out = put_number(out, pause->age_bytes[i], i + 1 < pause->age_count ? ',' : ']');
	return batch_text(inserter->batch, json, out - json);
}

static int64_t phases_cell(struct inserter *inserter, const struct pause *pause)
{
	char json[MAX_PHASES * 3 * NUMBER_WIDTH], *out = json;

	if (pause->phase_count == 0)
		return UNKNOWN;
	for (size_t i = 0; i < pause->phase_count; i++) {
		struct caption caption = { .words[WORD_NAME] = pause->phases[i].name };

		*out++ = i == 0 ? '[' : ',';
		*out++ = '[';
		out = put_number(out, number_of(inserter, &caption), ',');
		out = put_number(out, pause->phases[i].duration_ns, ',');
		out = put_number(out, pause->phases[i].nested, ']');
	}
	*out++ = ']';
	return batch_text(inserter->batch, json, out - json);
}

static int64_t text_cell(struct inserter *inserter, const struct column *column,
			 const struct event *event)
{
	const char *text;

	if (column->kind == COLUMN_AGES)
		return ages_cell(inserter, &event->pause);
	if (column->kind == COLUMN_PHASES)
		return phases_cell(inserter, &event->pause);
	text = column_string(column, event);
	return text ? batch_text(inserter->batch, text, strlen(text)) : UNKNOWN;
}

/* Returns the cell after the last. Long texts are always the event's. */
static int64_t *fill_cells(struct inserter *inserter, int64_t *cell, const struct columns *columns,
			   const void *record, const struct event *event)
{
	const struct column *column = columns->items, *end = column + columns->count;

	for (; column->kind == COLUMN_NUMBER; column++)
		*cell++ = column_number(column, record);
	for (; column < end && column_fits_cell(column); column++)
		caption_take(&inserter->caption, column, record);
	for (; column < end; column++)
		*cell++ = text_cell(inserter, column, event);
	return cell;
}

static struct derived_cells derived_from(const struct derived *derived)
{
	return (struct derived_cells){
		.allocated_bytes = derived->allocated_bytes,
		.promoted_bytes = derived->promoted_bytes,
		.live_bytes = derived->live_bytes,
		.guarantee_margin_bytes = minus(derived->old_free_bytes, derived->expected_bytes),
		.promotion_reason = derived->promotion_reason,
		.guarantee = derived->guarantee,
	};
}

void inserter_add(struct inserter *inserter, int64_t id, const struct event *event,
		  const struct derived *derived)
{
	const struct columns *own = &event_columns[event->type];
	struct batch **batch = &inserter->batches[event->type];
	bool is_pause = event->type == EVENT_PAUSE;
	struct event abridged = *event;
	struct batch_row *row;
	int64_t *rest;

	if (!*batch)
		*batch = batch_new(inserter->store, own, is_pause ? &derived_columns : NULL);
	row = batch_add(*batch);
	inserter->batch = *batch;
	inserter->id = row->id = id;
	inserter->caption = (struct caption){ 0 };
	abridge(&abridged);
	rest = fill_cells(inserter, row->cells, own, &abridged, &abridged);
	if (is_pause) {
		struct derived_cells cells = derived_from(derived);

		fill_cells(inserter, rest, &derived_columns, &cells, &abridged);
	}
	row->caption = number_of(inserter, &inserter->caption);
}

void inserter_flush(struct inserter *inserter)
{
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		batch_flush(inserter->batches[type]);
	memset(&inserter->captions, 0, sizeof inserter->captions);
}
