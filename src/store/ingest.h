/*
 * A sink that puts runs into the store, each event once. Events wait in buffers until a commit, so
 * the database is locked only while it is written, and an input that fails changes nothing.
 */
#ifndef GCSIFT_STORE_INGEST_H
#define GCSIFT_STORE_INGEST_H

#include "model/sink.h"
#include "store/store.h"

struct tag {
	char *key, *value;
};

/* Borrowed for the life of the ingest. A stored run keeps the label and tags that it has. */
struct ingest_options {
	const char *label, *host;
	const struct tag *tags;
	size_t tag_count;
	/* Called now and then, if given. While the input is being read, `total` is UNKNOWN. */
	void (*on_progress)(void *context, int64_t events, int64_t total);
	void *context;
};

/* What the commits so far have done with one run of the input. */
struct ingest_result {
	int64_t run_id; /* UNKNOWN before its first commit */
	bool is_new, is_changed;
	int64_t joined_count; /* other stored runs that proved to be parts of it */
	int64_t added[EVENT_TYPE_COUNT], totals[EVENT_TYPE_COUNT];
	char *kept_label;     /* the stored one, where another was given */
	const char *kept_tag; /* likewise, the key of one such tag */
	bool kept_start;      /* it has another start than --started-at gave */
	bool lost_work;	      /* it went on past the stored --work, which was dropped */
};

struct ingest;

struct ingest *ingest_new(struct store *store, const struct ingest_options *options);
struct sink *ingest_sink(struct ingest *ingest);
/*
 * Stores all that the sink has taken, whole or not at all. Runs that are still open may go on. The
 * fingerprint is UNKNOWN, or that of an input that was read whole, both before and after.
 */
int ingest_commit(struct ingest *ingest, int64_t fingerprint, struct error *err);
/* In place of reading an input: 1 if it is stored as it is, with its results at hand; 0; or -1. */
int ingest_recall(struct ingest *ingest, int64_t fingerprint, struct error *err);
/* NULL past the last run. */
const struct ingest_result *ingest_result(const struct ingest *ingest, size_t nth);
void ingest_free(struct ingest *ingest);

#endif
