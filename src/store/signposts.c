#include "store/signposts.h"

#include "base/memory.h"
#include "store/db.h"
#include "store/likeness.h"
#include "store/outline.h"

#include <stdlib.h>
#include <string.h>

/* An action right at an end may be cut, hence two. */
#define LANDMARKS_PER_END 2
#define DIGEST_ACTIONS 256
#define MARK_BYTES 2

struct landmark {
	int64_t event_id, key;
};

struct signposts {
	struct store *store;
	int64_t run_id;

	/* Of each type of action: the first after each break, and the last of all. */
	struct {
		struct landmark *items;
		size_t count, capacity;
	} firsts;
	struct landmark lasts[EVENT_TYPE_COUNT][LANDMARKS_PER_END];
	int since_break[EVENT_TYPE_COUNT];
	const char *file;

	int64_t digest_number, latest_end_ns;
	size_t digest_length;
	unsigned char digest[DIGEST_ACTIONS * MARK_BYTES];
};

struct signposts *signposts_new(struct store *store, int64_t run_id)
{
	struct signposts *signposts = xcalloc(1, sizeof *signposts);

	signposts->store = store;
	signposts->run_id = run_id;
	db_do(store, "drop_digests", "i", run_id);
	return signposts;
}

static void put_mark(unsigned char *mark, int64_t key)
{
	mark[0] = (unsigned char)key;
	mark[1] = (unsigned char)(key >> 8);
}

static void write_digest(struct signposts *signposts)
{
	db_do(signposts->store, "put_digest", "iiib", signposts->run_id, signposts->digest_number,
	      signposts->latest_end_ns, signposts->digest, (int)signposts->digest_length);
}

static void digest_action(struct signposts *signposts, const struct event *action, int64_t key)
{
	if (signposts->digest_length == sizeof signposts->digest) {
		write_digest(signposts);
		signposts->digest_number++;
		signposts->digest_length = 0;
	}
	put_mark(signposts->digest + signposts->digest_length, key);
	signposts->digest_length += MARK_BYTES;
	signposts->latest_end_ns = max_known(signposts->latest_end_ns, event_end_ns(action));
}

void signposts_take(struct signposts *signposts, int64_t event_id, const struct event *event)
{
	struct landmark *lasts = signposts->lasts[event->type];
	const char *file = event->place.file ? event->place.file : signposts->file;

	if (event->type == EVENT_GAP || is_seam(event) || file != signposts->file)
		memset(signposts->since_break, 0, sizeof signposts->since_break);
	signposts->file = file;
	if (!is_action(event->type))
		return;
	lasts[1] = lasts[0];
	lasts[0] = (struct landmark){ event_id, action_key(event) };
	if (signposts->since_break[event->type] < LANDMARKS_PER_END) {
		signposts->since_break[event->type]++;
		*APPEND(&signposts->firsts) = lasts[0];
	}
	digest_action(signposts, event, lasts[0].key);
}

static void write_landmarks(struct store *store, const struct landmark *landmarks, size_t count)
{
	for (size_t i = 0; i < count && landmarks[i].event_id; i++)
		db_do(store, "add_landmark", "ii", landmarks[i].event_id, landmarks[i].key);
}

void signposts_flush(struct signposts *signposts)
{
	db_do(signposts->store, "drop_landmarks", "i", signposts->run_id);
	write_landmarks(signposts->store, signposts->firsts.items, signposts->firsts.count);
	for (size_t type = 0; type < EVENT_TYPE_COUNT; type++)
		write_landmarks(signposts->store, signposts->lasts[type], LANDMARKS_PER_END);
	if (signposts->digest_length)
		write_digest(signposts);
}

void signposts_free(struct signposts *signposts)
{
	free(signposts->firsts.items);
	free(signposts);
}

bool signposts_allow(struct store *store, int64_t run_id, const struct event *action)
{
	unsigned char mark[MARK_BYTES];

	put_mark(mark, action_key(action));
	return db_number(store, "digests_hold", "iib", run_id,
			 minus(event_end_ns(action), STAMP_SLACK_NS), mark, MARK_BYTES) > 0;
}
