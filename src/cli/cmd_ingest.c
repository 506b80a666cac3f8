#include "base/memory.h"
#include "base/short_text.h"
#include "cli/console.h"
#include "cli/database.h"
#include "cli/follow.h"
#include "cli/progress.h"
#include "cli/source.h"
#include "input/fingerprint.h"
#include "store/ingest.h"
#include "study/phrases.h"

#include <inttypes.h>
#include <stdlib.h>

#define COMMIT_INTERVAL_NS (500 * NS_PER_MS)

static const struct command_option ingest_options[] = {
	{ "db", "FILE", "the database, which is made if it does not exist" },
	{ "label", "NAME", "a name for the runs, such as a service or a build" },
	{ "host", "NAME", "their machine; runs of two hosts are never joined" },
	{ "tag", "KEY=VALUE", "anything else to find them by; may be repeated", .repeats = true },
	{ "follow", NULL, "keep reading as the log grows, until interrupted", 'f' },
	{ 0 },
};

struct inputs {
	const char **items;
	size_t count, capacity;
};

struct job {
	const struct arguments *arguments;
	struct store *store;
	struct ingest_options options;
	struct progress progress;
	LIST_OF(struct tag) tags;
	struct inputs followed;
};

static int add_tag(struct job *job, const char *text, struct error *err)
{
	size_t length = strcspn(text, "=");
	struct tag *tag;

	if (check_tag(text, err) < 0)
		return -1;
	tag = APPEND(&job->tags);
	*tag = (struct tag){ xstrndup(text, length), xstrdup(text + length + 1) };
	for (const struct tag *earlier = job->tags.items; earlier < tag; earlier++)
		if (strcmp(earlier->key, tag->key) == 0)
			return error_set(err, "--tag %s is given twice; a key has one value",
					 tag->key);
	return 0;
}

static int read_options(struct job *job, struct error *err)
{
	const char *label = argument(job->arguments, "label"),
		   *host = argument(job->arguments, "host");
	const char *text;

	if ((label && !*label) || (host && !*host))
		return error_set(err, "--%s is empty; give a name or leave it out",
				 label && !*label ? "label" : "host");
	for (size_t i = 0; (text = nth_argument(job->arguments, "tag", i)); i++)
		if (add_tag(job, text, err) < 0)
			return -1;
	job->options = (struct ingest_options){
		label, host, job->tags.items, job->tags.count, progress_show, &job->progress,
	};
	return source_check_terminal(job->arguments->operand_count, err);
}

static void print_change(const struct ingest_result *result)
{
	enum event_type unit = result->totals[EVENT_SAMPLE] && !result->totals[EVENT_PAUSE]
				       ? EVENT_SAMPLE
				       : EVENT_PAUSE;
	const char *noun = unit == EVENT_SAMPLE ? "sample" : "pause";
	double added = (double)max_known(result->added[unit], 0),
	       total = (double)result->totals[unit];

	printf("run %" PRId64 ": ", result->run_id);
	if (result->is_new)
		printf("new, added %s %s%s", human_count(added).text, noun, plural(added));
	else if (!result->is_changed)
		printf("already stored, added nothing (%s %s%s in all)", human_count(total).text,
		       noun, plural(total));
	else
		printf("updated, added %s %s%s (%s in all)", human_count(added).text, noun,
		       plural(added), human_count(total).text);
	if (result->joined_count)
		printf(", and joined %" PRId64 " other stored part%s of it", result->joined_count,
		       plural((double)result->joined_count));
	putchar('\n');
}

static void print_result(const struct ingest_result *result)
{
	struct short_text run = short_text_of("run %" PRId64, result->run_id);

	print_change(result);
	fflush(stdout);
	if (result->kept_label)
		console_say("%s keeps its label '%s'; to change it, forget the run first", run.text,
			    result->kept_label);
	if (result->kept_tag)
		console_say("%s keeps the value that its tag '%s' had", run.text, result->kept_tag);
	if (result->kept_start)
		console_say("%s keeps its start date; to change it, forget the run first",
			    run.text);
	if (result->lost_work)
		console_say(
			"%s has gone on, so its --work is dropped; ingest it with the new count",
			run.text);
	database_warn_of_missing(short_text_of("%s: ", run.text).text, result->added[EVENT_UNREAD],
				 result->added[EVENT_GAP]);
}

static int64_t fingerprint_of_input(const struct arguments *arguments)
{
	struct inputs options = { 0 };
	int64_t fingerprint;

	*APPEND(&options) = argument(arguments, "host");
	for (const struct command_option *option = context_options; option->name; option++)
		*APPEND(&options) = argument(arguments, option->name);
	fingerprint = fingerprint_of(arguments->operands, arguments->operand_count, options.items,
				     options.count);
	free(options.items);
	return fingerprint;
}

static int commit(struct job *job, struct ingest *ingest, struct error *err)
{
	int status;

	progress_clear(&job->progress);
	status = ingest_commit(ingest, UNKNOWN, err);
	progress_clear(&job->progress);
	return status;
}

/* A commit before the end of what is there would compare with the stored run again and again. */
static int follow_logs(struct job *job, struct sink *sink, struct ingest *ingest, struct error *err)
{
	struct following *following = following_new(job->followed.items, job->followed.count, sink);
	int64_t due_ns = 0;
	int status;

	following_catch_signals();
	status = following_catch_up(following, err);
	while (status >= 0 && (status = following_step(following, err)) > 0) {
		if (steady_clock_ns() >= due_ns) {
			status = commit(job, ingest, err);
			due_ns = steady_clock_ns() + COMMIT_INTERVAL_NS;
		}
	}
	if (status == 0)
		status =
			following_finish(following, false, err) < 0 ? -1 : commit(job, ingest, err);
	following_free(following);
	return status;
}

static int read_logs(struct job *job, struct sink *sink, struct ingest *ingest, struct error *err)
{
	const struct arguments *arguments = job->arguments;
	int64_t fingerprint = fingerprint_of_input(arguments);
	int status = ingest_recall(ingest, fingerprint, err);

	if (status != 0)
		return status < 0 ? -1 : 0;
	if (source_read_logs(arguments->operands, arguments->operand_count, sink, err) < 0)
		return -1;
	if (known(fingerprint) && fingerprint != fingerprint_of_input(arguments))
		fingerprint = UNKNOWN;
	return ingest_commit(ingest, fingerprint, err);
}

static int ingest_inputs(struct job *job, bool follows, struct error *err)
{
	struct ingest *ingest = ingest_new(job->store, &job->options);
	struct window_filter *filter = window_filter_of(job->arguments, ingest_sink(ingest), err);
	const struct ingest_result *result;
	int status;

	progress_init(&job->progress);
	status = filter ? (follows ? follow_logs : read_logs)(job, window_filter_sink(filter),
							      ingest, err)
			: -1;
	progress_clear(&job->progress);
	for (size_t i = 0; status == 0 && (result = ingest_result(ingest, i)); i++)
		if (known(result->run_id))
			print_result(result);
	window_filter_free(filter);
	ingest_free(ingest);
	return status;
}

static int run_job(struct job *job, struct error *err)
{
	bool follows = argument(job->arguments, "follow");

	if (read_options(job, err) < 0 ||
	    (follows && following_choose(job->arguments->operands, job->arguments->operand_count,
					 &job->followed.items, &job->followed.count, err) < 0))
		return -1;
	job->store = database_open(argument(job->arguments, "db"),
				   follows ? STORE_FOLLOW : STORE_CREATE, err);
	if (!job->store)
		return -1;
	if ((!follows || job->followed.count < job->arguments->operand_count) &&
	    ingest_inputs(job, false, err) < 0)
		return -1;
	return follows ? ingest_inputs(job, true, err) : 0;
}

static int run_ingest(const struct arguments *arguments, struct error *err)
{
	struct job job = { arguments };
	int status = run_job(&job, err);

	if (status < 0)
		store_abandon(job.store);
	else
		store_close(job.store);
	for (size_t i = 0; i < job.tags.count; i++) {
		free(job.tags.items[i].key);
		free(job.tags.items[i].value);
	}
	free(job.tags.items);
	free(job.followed.items);
	return status;
}

const struct command ingest_command = {
	.name = "ingest",
	.usage = "--db FILE [OPTION...] [LOG...]",
	.purpose = "Add logs to a SQLite database, each event once",
	.details = "A run is known by its content, so a log may be ingested again after it has\n"
		   "grown, rotated or been compressed. A failure leaves the database as it was.",
	.options = { ingest_options, context_options },
	.run = run_ingest,
};
