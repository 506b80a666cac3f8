#include "support/shell.h"

static bool has_lost_start(const char *command)
{
	json_t *run = run_of(shell_json("cd \"$JVM\"; %s | gcsift --json", command), 0);

	cr_assert(json_is_boolean(json_object_get(run, "lost_start")));
	cr_expect_eq(figure_of(run, "observed_s"), figure_of(run, "elapsed_s"));
	return json_is_true(json_object_get(run, "lost_start"));
}

Test(log_start, by_the_first_gc_id)
{
	cr_expect(has_lost_start("cat jdk21-parallel-overflow-rotated.log"));
	cr_expect(has_lost_start("grep -v -e 'GC(0)' -e Using jdk11-g1-humongous-gc.log"));
	cr_expect(has_lost_start("tail -n 9 jdk21-zgc-gen-stall-gc.log"));
	cr_expect_not(has_lost_start("grep Pause jdk11-g1-humongous-gc.log"));
}

Test(log_start, by_what_the_heap_holds)
{
	cr_expect(has_lost_start("tail -n 20 jdk8-serial-guarantee-details.log"));
	cr_expect(has_lost_start("tail -n 200 jdk8-g1-steady-datestamps.log"));
	cr_expect_not(has_lost_start("tail -n +4 jdk8-serial-guarantee-details.log"));
	cr_expect_not(has_lost_start("tail -n +4 jdk8-g1-humongous-adaptive.log"));
}

Test(log_start, by_the_header_of_a_rotated_file_though_nothing_was_promoted)
{
	cr_expect(has_lost_start(
		"{ head -n 4 jdk8-parallel-overflow-wrapped.log.2; "
		"echo '5.000: [GC [PSYoungGen: 900K->9K(990K)] 900K->9K(4000K), 0.01 secs]'; }"));
}

Test(log_start, by_the_time_where_nothing_else_shows)
{
	cr_expect(has_lost_start("printf '%s.000: [GC 90K->9K(99K), 0.1 secs]\\n' 900 910 920"));
	cr_expect_not(has_lost_start("printf '%s.000: [GC 90K->9K(99K), 0.1 secs]\\n' 90 190 290"));
}

Test(log_start, whole_logs_have_theirs)
{
	cr_expect_str_eq(
		shell_ok("cd \"$JVM\"; for f in $(ls *.log | grep -v rotated); do "
			 "gcsift --json $f | grep -o '\"lost_start\": [a-z]*'; done | sort -u"),
		"\"lost_start\": false\n");
}
