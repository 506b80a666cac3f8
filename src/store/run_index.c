#include "store/run_index.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/event_equal.h"
#include "store/event_totals.h"

#include <stdlib.h>
#include <string.h>

/* An event right at an end may be cut, hence two. */
#define LANDMARKS_PER_END 2
#define DIGEST_EVENTS 256
#define MARK_BYTES 2

struct indexed_event {
	int64_t event_id, key;
};

struct run_index {
	struct store *store;
	int64_t run_id;

	/* Of each type of GC event: the first after each break, and the last of all. */
	struct {
		struct indexed_event *items;
		size_t count, capacity;
	} firsts;
	struct indexed_event lasts[EVENT_TYPE_COUNT][LANDMARKS_PER_END];
	int since_break[EVENT_TYPE_COUNT];
	const char *file;

	int64_t digest_number, latest_end_ns;
	size_t digest_length;
	unsigned char digest[DIGEST_EVENTS * MARK_BYTES];
};

struct run_index *run_index_new(struct store *store, int64_t run_id)
{
	struct run_index *index = xcalloc(1, sizeof *index);

	index->store = store;
	index->run_id = run_id;
	db_do(store, SQL_DROP_DIGESTS, db_int(run_id));
	return index;
}

static void put_mark(unsigned char *mark, int64_t key)
{
	mark[0] = (unsigned char)key;
	mark[1] = (unsigned char)(key >> 8);
}

static void write_digest(struct run_index *index)
{
	db_do(index->store, SQL_PUT_DIGEST, db_int(index->run_id), db_int(index->digest_number),
	      db_int(index->latest_end_ns), db_blob(index->digest, index->digest_length));
}

static void digest_event(struct run_index *index, const struct event *event, int64_t key)
{
	if (index->digest_length == sizeof index->digest) {
		write_digest(index);
		index->digest_number++;
		index->digest_length = 0;
	}
	put_mark(index->digest + index->digest_length, key);
	index->digest_length += MARK_BYTES;
	index->latest_end_ns = max_known(index->latest_end_ns, event_end_ns(event));
}

void run_index_take(struct run_index *index, int64_t event_id, const struct event *event)
{
	struct indexed_event *lasts = index->lasts[event->type];
	const char *file = event->place.file ? event->place.file : index->file;

	if (is_break(event) || file != index->file)
		memset(index->since_break, 0, sizeof index->since_break);
	index->file = file;
	if (!is_gc_event(event->type))
		return;
	lasts[1] = lasts[0];
	lasts[0] = (struct indexed_event){ event_id, event_key(event) };
	if (index->since_break[event->type] < LANDMARKS_PER_END) {
		index->since_break[event->type]++;
		*APPEND(&index->firsts) = lasts[0];
	}
	digest_event(index, event, lasts[0].key);
}

static void write_landmarks(struct store *store, const struct indexed_event *landmarks,
			    size_t count)
{
	for (size_t i = 0; i < count && landmarks[i].event_id; i++)
		db_do(store, SQL_ADD_LANDMARK, db_int(landmarks[i].event_id),
		      db_int(landmarks[i].key));
}

void run_index_flush(struct run_index *index)
{
	db_do(index->store, SQL_DROP_LANDMARKS, db_int(index->run_id));
	write_landmarks(index->store, index->firsts.items, index->firsts.count);
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		write_landmarks(index->store, index->lasts[type], LANDMARKS_PER_END);
	if (index->digest_length)
		write_digest(index);
}

void run_index_free(struct run_index *index)
{
	free(index->firsts.items);
	free(index);
}

bool run_index_may_hold(struct store *store, int64_t run_id, const struct event *event)
{
	unsigned char mark[MARK_BYTES];

	put_mark(mark, event_key(event));
	return db_number(store, SQL_DIGESTS_HOLD, db_int(run_id),
			 db_int(minus(event_end_ns(event), STAMP_SLACK_NS)),
			 db_blob(mark, MARK_BYTES)) > 0;
}
