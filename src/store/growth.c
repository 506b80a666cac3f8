#include "store/growth.h"

#include "base/hash.h"
#include "store/db.h"
#include "store/event_equal.h"
#include "store/row_read.h"
#include "store/splice.h"

/* The last block may be short, and the events at the end of a log change as it goes on. */
#define OPEN_BLOCKS 2

/* Another release may derive other rows from the same events. */
static int64_t fingerprint_before(const struct buffer_block *block, const char *host)
{
	uint64_t hash = hash_span(block->hash, span_of(PACKAGE_VERSION));

	return (int64_t)(hash_span(hash, span_of(host ? host : "")) >> 1);
}

void growth_record(struct store *store, int64_t run_id, const struct event_buffer *run,
		   const char *host)
{
	if (run->blocks.count > OPEN_BLOCKS)
		db_do(store, SQL_PUT_FINGERPRINT,
		      db_int(fingerprint_before(&run->blocks.items[run->blocks.count - OPEN_BLOCKS],
						host)),
		      db_int(0), db_int(0), db_int(run_id));
}

static void copy_events(struct event_buffer *out, const struct event_buffer *run, size_t block,
			int64_t count)
{
	struct buffer_reader *reader = buffer_reader_new(run);
	const struct event *event;

	buffer_reader_seek(reader, block);
	while (count-- > 0 && (event = buffer_read(reader)))
		buffer_append(out, event);
	buffer_reader_free(reader);
}

/* Splices the two without the middle that they share. The first block has the run's facts. */
static bool only_grew(struct growth *growth, struct store *store, const struct event_buffer *run)
{
	int64_t head = run->blocks.items[1].position,
		tail = run->blocks.items[growth->block].position;
	struct event_buffer stored, incoming, spliced;
	struct spool spool = { 0 };
	int64_t count, shared;
	bool gives_incoming;

	buffer_init(&stored, &spool, run->pool);
	incoming = spliced = stored;
	copy_events(&stored, run, 0, head);
	rows_load(store->row_reader, event_id(growth->run_id, tail), &stored);
	copy_events(&incoming, run, 0, head);
	copy_events(&incoming, run, growth->block, INT64_MAX);
	buffer_seal(&incoming);

	count = incoming.totals.event_count;
	gives_incoming = !splice_runs(&stored, &incoming, OVERLAPPING, &spliced).contradicts &&
			 spliced.totals.event_count == count &&
			 common_prefix(&spliced, &incoming) == count;
	shared = common_prefix(&stored, &incoming);
	growth->kept = shared + tail - head;
	growth->is_unchanged = shared == count && count == stored.totals.event_count;

	db_check_spool(store, &spool);
	buffer_release(&stored);
	buffer_release(&incoming);
	buffer_release(&spliced);
	spool_release(&spool);
	return gives_incoming;
}

bool growth_find(struct growth *growth, struct store *store, const struct event_buffer *run,
		 const char *host)
{
	struct growth found = { UNKNOWN, .block = run->blocks.count };

	while (!known(found.run_id) && found.block-- > 1)
		found.run_id = db_number(
			store, SQL_RUNS_OF_FINGERPRINT,
			db_int(fingerprint_before(&run->blocks.items[found.block], host)));
	if (!known(found.run_id) ||
	    !rows_count(store->row_reader, found.run_id, found.stored_counts) ||
	    !only_grew(&found, store, run))
		return false;
	*growth = found;
	return true;
}
