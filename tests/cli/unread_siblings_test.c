#include "support/shell.h"

#define SET                                                    \
	"mkdir -p \"it's here\"; for n in '' .0 .1 .2 .3; do " \
	"cp \"$JVM/jdk21-parallel-overflow-rotated.log$n\" \"it's here/gc.log$n\"; done; "
#define RUN_THE_HINT \
	"gcsift --json \"it's here/gc.log\" 2>&1 >/dev/null | sed -n 's/.*to read all: //p' | bash"

/* The last collection of the set is GC(67). */
static void expect_whole_set(json_t *summary)
{
	cr_expect_eq(figure_of(run_of(summary, 0), "pause_count"), 68);
}

Test(unread_siblings, the_command_reads_the_whole_set)
{
	expect_whole_set(shell_json(SET RUN_THE_HINT));
}

Test(unread_siblings, and_nothing_else_of_a_like_name)
{
	expect_whole_set(shell_json(SET "echo 1 >\"it's here/gc.log.lck\"; " RUN_THE_HINT));
}

Test(unread_siblings, a_whole_set_or_its_folder_gets_no_warning)
{
	cr_expect_str_empty(shell(SET "gcsift */gc.log*; gcsift \"it's here\"").err);
}

Test(unread_siblings, a_side_of_a_comparison_and_a_baseline_get_it_too)
{
	expect_contains(shell(SET "gcsift compare */gc.log \"it's here\"").err, "were not read");
	expect_contains(
		shell("gcsift check --budget 'full_count<=+9%%' --baseline */gc.log.1 */gc.log*")
			.err,
		"were not read");
	expect_lacks(shell("gcsift compare \"it's here\" \"it's here\"").err, "not read");
}
