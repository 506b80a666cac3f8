#include "render/html/timeline_view.h"

#include "base/base64.h"
#include "base/memory.h"
#include "base/short_text.h"
#include "base/stats.h"
#include "chart/thinning.h"
#include "render/view/view.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MOMENT_COLUMNS 5
#define LONGEST_NUMBER 10
#define RATE_STEPS 50000
/* Below this size, thinning would spoil the first view too. */
#define SMALLEST_TIMELINE 20000

struct packer {
	z_stream stream;
	uint8_t *column;
};

static inline uint8_t *put_step(uint8_t *at, int64_t step)
{
	uint64_t bits = step < 0 ? (uint64_t)-step << 1 | 1 : (uint64_t)step << 1;

	for (; bits >= 0x80; bits >>= 7)
		*at++ = (uint8_t)(bits | 0x80);
	*at = (uint8_t)bits;
	return at + 1;
}

/* A block to itself gives each column the code that suits it. */
static void end_column(struct packer *packer, const uint8_t *end, int flush)
{
	packer->stream.next_in = packer->column;
	packer->stream.avail_in = (uInt)(end - packer->column);
	deflate(&packer->stream, flush);
}

/* `number` is an expression of the row `i`. */
#define PACK_COLUMN(packer, count, number)                           \
	do {                                                         \
		uint8_t *at = (packer)->column;                      \
		int64_t last = 0, next;                              \
                                                                     \
		for (size_t i = 0; i < (count); i++, last = next)    \
			at = put_step(at, (next = (number)) - last); \
		end_column(packer, at, Z_BLOCK);                     \
	} while (0)

static void pack_moments(struct packer *packer, const struct readings *readings)
{
	const struct log_moment *moments = readings->moments.items;

	PACK_COLUMN(packer, readings->moments.count,
		    (moments[i].time_ns + NS_PER_MS / 2) / NS_PER_MS);
	PACK_COLUMN(packer, readings->moments.count, moments[i].clock_set_ms);
	PACK_COLUMN(packer, readings->moments.count, moments[i].line);
	PACK_COLUMN(packer, readings->moments.count, moments[i].file);
	PACK_COLUMN(packer, readings->moments.count, moments[i].cause);
}

/* As fine as logs print it. */
static double unit_of(const struct reading_list *list, enum series_id id)
{
	double most = 1;

	if (id < SERIES_THRESHOLD || id >= SERIES_OUT_OF_MEMORY)
		return KB;
	if (id > SERIES_PROMOTION)
		return NS_PER_US;
	if (id == SERIES_THROUGHPUT)
		return 1e-4;
	if (!is_rate(id))
		return id == SERIES_OLD_PERCENT ? 0.1 : 1;
	for (size_t i = 0; i < list->count; i++)
		most = list->items[i].value > most ? list->items[i].value : most;
	/* A log with few readings has room for small ones beside a burst. */
	return list->count < RATE_STEPS / 10 ? 1 : exp2(floor(log2(most / RATE_STEPS)));
}

static int64_t whole_units(double units)
{
	return isnan(units) ? -1 : (int64_t)(clamp(units, 0, 1e15) + 0.5);
}

static json_t *pack_series(struct packer *packer, const struct reading_list *list, double unit)
{
	PACK_COLUMN(packer, list->count, list->items[i].moment);
	PACK_COLUMN(packer, list->count, whole_units(list->items[i].value / unit));
	return json_pack("{sIsfsf}", "count", (json_int_t)list->count, "unit", unit, "column_ms",
			 to_ms((double)list->column_ns));
}

static json_t *whole_stretches(const struct readings *readings)
{
	const struct log_moment *moments = readings->moments.items;
	json_t *stretches = json_array();

	for (size_t first = 0, end = 0; first < readings->moments.count; first = ++end) {
		while (end < readings->moments.count && moments[end].is_whole)
			end++;
		if (end > first)
			json_array_append_new(stretches, json_pack("[II]", (json_int_t)first,
								   (json_int_t)end - 1));
	}
	return stretches;
}

static json_t *texts_of(const struct text_numbers *texts)
{
	json_t *list = json_pack("[n]");

	for (void *at = json_object_iter(texts->numbers); at;
	     at = json_object_iter_next(texts->numbers, at))
		json_array_append_new(list, view_text(json_object_iter_key(at)));
	return list;
}

/* Returns the bytes that it takes of the page, but for its texts. */
static size_t pack(const struct timeline *timeline, json_t *view, json_t *packed)
{
	const struct readings *readings = &timeline->readings;
	size_t numbers = MOMENT_COLUMNS * readings->moments.count + 2 * readings_size(readings);
	size_t room = LONGEST_NUMBER * (numbers + 1000), size;
	uint8_t *deflated = xcalloc(room, 1);
	struct packer packer = { .stream = { .next_out = deflated, .avail_out = (uInt)room } };
	json_t *series = json_object();
	char *text;

	packer.column = xcalloc(room, 1);
	/* Differences of measurements repeat nothing but runs, and a search would take long. */
	must_exist(deflateInit2(&packer.stream, 1, Z_DEFLATED, MAX_WBITS, 8, Z_RLE) == Z_OK
			   ? deflated
			   : NULL);
	pack_moments(&packer, readings);
	for (enum series_id id = 0; id < SERIES_COUNT; id++)
		if (timeline_has(timeline, id))
			json_put(series, short_text_of("%d", id).text,
				 pack_series(&packer, &readings->series[id],
					     unit_of(&readings->series[id], id)));
	end_column(&packer, packer.column, Z_FINISH);
	deflateEnd(&packer.stream);
	free(packer.column);
	text = base64_of(deflated, packer.stream.total_out);
	size = strlen(text);
	free(deflated);
	json_put(view, "origin_ns", json_of_integer(timeline->origin_ns));
	json_put(view, "moments", json_integer((json_int_t)readings->moments.count));
	json_put(view, "files", texts_of(&timeline->files));
	json_put(view, "causes", texts_of(&timeline->causes));
	json_put(view, "whole", whole_stretches(readings));
	json_put(view, "series", series);
	must_exist(json_string_setn_nocheck(packed, text, size) == 0 ? packed : NULL);
	free(text);
	return size;
}

bool timelines_pack(const struct page_timelines *timelines, size_t most_bytes)
{
	struct readings *runs[MOST_CHARTED_RUNS];

	for (size_t most = SIZE_MAX;;) {
		size_t bytes = 0, size = 0;

		for (size_t i = 0; i < timelines->count; i++) {
			bytes += pack(timelines->items[i], timelines->views[i],
				      timelines->packed[i]);
			size += readings_size(runs[i] = &timelines->items[i]->readings);
		}
		if (bytes <= most_bytes || most <= SMALLEST_TIMELINE * timelines->count)
			return bytes <= most_bytes;
		most = (size_t)max(0.95 * min((double)size, (double)most) * (double)most_bytes /
					   (double)bytes,
				   SMALLEST_TIMELINE * (double)timelines->count);
		readings_thin_together(runs, timelines->count, most);
	}
}
