#include "parse/parser.h"
#include "predict/forecaster.h"
#include "study/study.h"
#include "support/shell.h"

/* The last flag of the first candidate. */
static const char *first_candidate(const char *path, enum goal goal)
{
	struct candidates found;
	struct studies studies;
	struct parser *parser;
	struct observed_run observed;
	struct forecaster forecaster;
	struct error err;
	char *word;

	studies_init(&studies, STUDY_WORKLOAD);
	parser = parser_new(&studies.sink);
	cr_assert(parser_read_paths(parser, &path, 1, &err) == 0 &&
		  parser_finish(parser, &err) == 0);
	observed = observed_of(studies.items[0]);
	forecaster = forecaster_open(&observed, COLLECTOR_UNKNOWN);
	cr_assert(forecaster.model != NULL);
	found = forecaster_search(
		&forecaster, &(struct search_goal){ goal, observed.demand.heap, MOST_CANDIDATES });
	cr_assert(found.count > 0);
	/* Only a trial can show what these gain. */
	for (size_t i = 0; i < found.count; i++)
		cr_expect(found.items[i].is_guess && !found.items[i].reason);
	word = keep(strdup(found.items[0].flags.items[found.items[0].flags.count - 1].word));
	candidates_release(&found);
	forecaster_close(&forecaster);
	parser_free(parser);
	studies_release(&studies);
	return word;
}

#define LOGS SOURCE_DIR "/fixtures/sizing/"

Test(search, g1_and_zgc_offer_candidates_for_a_trial)
{
	cr_expect_str_eq(first_candidate(LOGS "jetty-g1-17-160-bare.log.gz", GOAL_THROUGHPUT),
			 "-Xms160m");
	expect_contains(first_candidate(LOGS "javac-g1-25-256.log.gz", GOAL_LATENCY),
			"MaxGCPauseMillis");
	expect_contains(first_candidate(LOGS "cache-zgc-25-192.log.gz", GOAL_LATENCY),
			"ZAllocationSpikeTolerance");
}
