#include "study/live.h"
#include "support/steady_log.h"
#include "support/stored.h"

#include <unistd.h>

/* `start` runs a watch into the file out, `await` waits for a pattern there, `told N` for N pauses.
 */
#define WATCHING                                                                           \
	WITH_LOG                                                                           \
	"set -e; trap 'kill -9 $(jobs -p) 2>/dev/null || :' EXIT;"                         \
	"start() { : >out; gcsift watch --interval 100ms \"$@\" >out 2>err & pid=$!; };"   \
	"until_true() { for i in $(seq 600); do eval \"$1\" && return; sleep 0.05; done;"  \
	"  echo \"never: $1\"; cat out err; exit 1; };"                                    \
	"await() { pattern=$1; until_true 'grep -qaE -e \"$pattern\" out'; };"             \
	"sum() { grep -o 'pauses [0-9][0-9]*' out | awk '{ n += $2 } END { print n }'; };" \
	"told() { count=$1; until_true '[ \"$(sum)\" = $count ]'; };"                      \
	"stop() { kill -$1 $pid; wait $pid; };"                                            \
	"jdk() { \"$SOURCE/tests/cli/fake-jdk\" jdk $1; cp gc.* jdk/;"                     \
	"  jdk/bin/java \"${@:2}\" >/dev/null 2>&1 & jvm=$!; until_true '[ -e jdk/up ]'; };"

Test(watch, a_pipe_gets_a_line_for_each_interval_and_finding_and_then_the_summary)
{
	const char *out;

	write_steady_log("whole", 12, 100);
	out = shell_ok(
		WATCHING
		"head -n 7 whole >gc.log; start gc.log; told 6;"
		"tail -n 6 whole | sed 's/Young (Allocation Failure)/Full (System.gc())/' >>gc.log;"
		"await 'explicit-gc'; await 'nothing logged'; stop INT; cat out");
	expect_contains(out,
			"gc.log: in 60.0 s: throughput 99.00%, pauses 6, full 0, longest 100 ms, "
			"allocation 10.0 MB/s, heap after GC 10.0 MB\n");
	expect_contains(out, "12, taking 1.20 s");
	cr_expect_str_eq(shell_ok("grep -c 'UTC gc.log: [a-z]* explicit-gc' out"), "1\n");
}

Test(watch, it_reads_rotated_files_and_follows_rotation_and_restarts)
{
	const char *out = shell_ok(
		WATCHING "log 1 0 5 >gc.log.0; log 1 5 5 >gc.log; start gc.log; told 10;"
			 "mv gc.log gc.log.1; log 1 10 3 >gc.log; told 13;"
			 "mv gc.log gc.log.2; log 2 0 4 >gc.log; told 17; stop TERM; cat out");

	expect_contains(out, "13, taking");
	expect_contains(out, "4, taking");
	cr_expect_str_eq(shell_ok("grep -c ': run: ' out"), "2\n");
}

Test(watch, it_tells_of_a_pause_that_is_still_going_on)
{
	shell_ok(
		WATCHING
		"f=$FIXTURES/incident/collection-serial17.log; head -n 16 $f >gc.log; start gc.log;"
		"await 'inside a Full GC for'; tail -n +17 $f >>gc.log; await 'longest 10.4 s';"
		"await 'the JVM exited'; stop HUP");
}

Test(watch, a_log_without_pauses_shows_no_throughput)
{
	const char *out = shell_ok(
		WATCHING
		"start \"$JVM/jdk21-zgc-gen-stall-gc.log\"; await stalls; stop INT; cat out");

	expect_contains(out, "pauses not logged");
	expect_lacks(out, "throughput 100");
}

static const char *screen_of(int columns, const char *logs, const char *awaited)
{
	return shell_ok(
		WATCHING
		": >out; echo 'echo $$ >pid; stty cols %d rows 24; exec gcsift watch %s' >run;"
		"TERM=xterm NO_COLOR=1 script -qefc 'sh run' /dev/null >out </dev/null & job=$!;"
		"await '%s'; kill -INT $(cat pid); wait $job; sed 's/\\x1b\\[[0-9]*H\\x1b\\[K/\\n/g' out",
		columns, logs, awaited);
}

Test(watch, a_terminal_gets_one_screen_and_is_put_back)
{
	const char *screen;

	write_steady_log("gc.log", 12, 100);
	shell_ok("sed -i '2,7s/100.000ms/200.000ms/' gc.log");
	screen = screen_of(80, "gc.log", "Ctrl-C");
	expect_contains(screen, "\033[?1049h");
	expect_contains(
		screen,
		"Whole run       98.50%        12     0    200 ms  10.0 MB/s    150 ms    200 ms");
	expect_contains(screen, "         6     0    100 ms  10.0 MB/s    100 ms");
	expect_contains(screen, "▇ 0 to 10.0 MB");
	expect_contains(strstr(screen, "\033[?1049l"), "12, taking 1.80 s");
}

Test(watch, an_old_log_has_no_last_minute_and_each_log_has_its_row)
{
	write_steady_log("old.log", 12, 100);
	write_steady_log("new.log", 12, 300);
	shell_ok("touch -d '-3 hours' old.log");
	screen_of(160, "old.log new.log", "old.log: nothing logged for 3 h");
	shell_ok(
		"grep -qaE 'old.log +- +0 +0' out && grep -qaE 'new.log +9[67][.0-9]+%% +6 +0 +300 ms' out");
}

Test(watch, ctrl_c_on_a_pipe_prints_the_summary_so_far)
{
	write_steady_log("gc.log", 12, 100);
	/* Once a megabyte more has gone through the pipe, the log has been read. */
	expect_contains(
		shell_ok(
			WATCHING
			"mkfifo pipe; gcsift <pipe >out 2>err & pid=$!; exec 3>pipe;"
			"cat gc.log >&3; seq 200000 >&3; stop INT; grep -q interrupted err; cat out"),
		"12, taking 1.20 s");
}

#define LOG_IS_GONE "until_true '[ ! -s jdk/output -a ! -e ${log%%/*} ]';"

Test(watch, the_log_of_a_process_goes_on_every_way_out)
{
	write_steady_log("gc.log", 12, 100);
	shell_ok(
		WATCHING
		"jdk lib/server; export JAVA_TOOL_OPTIONS=-Xlog:gc:theirs.log;"
		"for signal in INT TERM HUP KILL; do start --pid $jvm; told 12; log=$(cat jdk/output);"
		"  test $(stat -c %%a ${log%%/*}) = 700; stop $signal || test $signal = KILL;" LOG_IS_GONE
		"  test $signal = KILL || grep -q \"process $jvm: Serial, JDK 17\" out; done;"
		"gcsift watch --pid $jvm | { read -r line; cp jdk/output seen; } || test $? = 141; log=$(cat seen); test -n \"$log\";" LOG_IS_GONE
		"grep -q filesize= jdk/calls; ! grep theirs jdk/calls");
}

Test(watch, it_ends_with_the_process)
{
	write_steady_log("gc.log", 12, 100);
	expect_contains(
		shell_ok(
			WATCHING
			"jdk lib/server; start --pid $jvm; told 12; kill $jvm;"
			"wait $pid; test ! -e $(cat jdk/output); test $(grep -c all=off jdk/calls) = 0; cat err"),
		"has ended");
}

Test(watch, a_log_that_cannot_be_removed_is_told_with_the_command)
{
	write_steady_log("gc.log", 12, 100);
	expect_contains(
		shell_ok(
			WATCHING
			"jdk lib/server; : >jdk/is-deaf; start --pid $jvm; told 12;"
			"stop INT || echo status $?; log=$(cat jdk/output); rm $log; rmdir ${log%%/*};"
			"grep -q \"jcmd $jvm VM.log output=file=$log what=all=off\" err"),
		"status 2");
}

Test(watch, jdk_8_is_sampled_by_jstat)
{
	shell_ok(
		WATCHING
		"cp \"$JVM/jdk8-parallel-steady-datestamps.jstat\" gc.jstat; jdk jre/lib/amd64/server;"
		"start --pid $jvm; await 'throughput'; stop TERM; grep -q 'jstat samples' out;"
		"test ! -e /proc/$(cat jdk/sampler); ! grep VM.log jdk/calls");
}

Test(watch, no_tool_runs_against_a_process_that_sigquit_would_kill)
{
	const char *said;

	write_scratch("gc.log", "");
	said = shell_ok(
		WATCHING
		"jdk lib/server ''; sleep 60 & other=$!; refused() { gcsift watch --pid $1 2>&1 || test $? = 2; };"
		"refused $jvm; refused $other; refused 0; refused 999999999; kill -0 $jvm $other; test ! -e jdk/calls");
	expect_contains(said, "does not catch SIGQUIT");
	expect_contains(said, "is no JVM; 'jcmd -l'");
	expect_contains(said, "--pid 0: give the number");
	expect_contains(said, "there is no process 999999999");
}

Test(watch, a_missing_tool_gets_the_remedy)
{
	write_scratch("gc.log", "");
	expect_contains(shell_ok(WATCHING
				 "jdk lib/server; rm jdk/bin/jcmd; program=$(command -v gcsift);"
				 "PATH=/nowhere $program watch --pid $jvm 2>&1 || test $? = 2"),
			"install a full JDK");
}

Test(watch, the_process_of_another_user_gets_the_remedy)
{
	if (geteuid() != 0)
		cr_skip_test("it takes root to be two users");
	expect_contains(
		shell(WITH_READER "sleep 60 >/dev/null 2>&1 & reader watch --pid $!; kill $!").err,
		"sudo -u '#0' gcsift watch --pid");
}

Test(watch, wrong_usage_is_refused)
{
	expect_refusal("gcsift watch --pid $$ gc.log", "not both");
	expect_refusal("gcsift watch --interval 0 gc.log", "at least 100ms");
	expect_refusal("gcsift watch .", "cannot be followed");
}
