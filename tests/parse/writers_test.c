/* Several JVMs in one stream stay apart, however the platform names them. */
#include "base/memory.h"
#include "support/shell.h"

/* Prints the pods' lines in turn. The format gets the pod's number and the line. Pod n pauses n ms.
 */
static const char *interleaved(int pods, const char *header, const char *format)
{
	return keep(xasprintf(
		"awk 'BEGIN { printf \"%s\"; for (i = 0; i <= 3; i++) for (p = 1; p <= %d; p++) { "
		"line = i ? sprintf(\"[%%d.000s][info][gc] GC(%%d) Pause Young (Normal) 9M->1M(20M) %%d.000ms\", "
		"i * 10, i - 1, p) : \"[0.004s][info][gc] Using G1\"; printf \"%s\\n\", p, line } }' > all.log; "
		"gcsift --json all.log",
		header, pods, format));
}

static void expect_own_pauses(int pods, const char *header, const char *format)
{
	json_t *summary = shell_json("%s", interleaved(pods, header, format));

	cr_assert_eq(json_array_size(json_object_get(summary, "runs")), (size_t)pods, "%s", format);
	for (int pod = 0; pod < pods; pod++)
		cr_expect_eq(figure_of(run_of(summary, (size_t)pod), "pause_total_ms"),
			     3 * (pod + 1), "%s", format);
}

Test(writers, named_by_a_field_of_json)
{
	static const char *const members[] = {
		"'_PID':'%d'",
		"'pid':%d",
		"'node':'n%d'",
		"'instance_id':%d0000000000000000000",
		"'kubernetes':{'pod_name':'a-%d'}",
		"'kubernetes':{'pod':{'name':'a-%d'}}",
		"'k8s.pod.name':'a-%d'",
		"'resource':{'labels':{'instance_id':'%d'}}",
		"'@logStream':'a/%d'",
		"'host':{'name':'h%d'}",
		"'log.file.path':'/logs/a%d/gc.log'",
		"'container_id':'%dabc'",
		"'worker':'w%d'",
		"'ordinal':%d",
		"'attributes':{'cell':'eu-%d','zone':'a'}",
	};

	for (size_t i = 0; i < COUNT_OF(members); i++) {
		char format[200] = "{", *out = format + 1;

		for (const char *at = members[i]; *at; at++)
			out = *at == '\'' ? stpcpy(out, "\\\"") : mempcpy(out, at, 1);
		stpcpy(out, ",\\\"message\\\":\\\"%s\\\"}");
		expect_own_pauses(3, "", format);
	}
}

Test(writers, named_by_a_column)
{
	expect_own_pauses(3, "Date,Pod Name,Content\\n", "2026,a-%d,%s");
	expect_own_pauses(3, "Date,Shard,Content\\n", "2026,a-%d,%s");
	expect_own_pauses(3, "Pod,Message,Note\\n", "a-%d,%s,x\\ty");
	expect_own_pauses(3, "", "EVENTS\\ta-%d\\t%s\\t17");
	expect_own_pauses(3, "a-1\\tstarting\\n", "a-%d\\t%s");
}

/* `export NAME <LOG` wraps each line, among fields that change though the JVM does not. */
#define EXPORT                                                                                             \
	"export_as() { sed 's/[\"\\]/\\\\&/g; s/\\t/\\\\t/g' | awk -v name=$1 '{ printf "                  \
	"\"{\\\"id\\\":\\\"%%sx%%d\\\",\\\"at\\\":%%d,\\\"cell\\\":\\\"%%s\\\",\\\"grade\\\":\\\"%%s\\\"," \
	"\\\"batch\\\":\\\"b%%d\\\",\\\"text\\\":\\\"%%s\\\"}\\n\", name, NR, 1772373909 + NR / 5, name, " \
	"NR %% 23 ? \"info\" : \"warn\", NR / 70, $0 }'; }; "                                              \
	"totals() { gcsift query --format csv 'SELECT pause_count, pause_total_ms FROM runs' \"$@\" | "    \
	"tail -n +2 | sort; }; "

static const char *const recorded[] = { "jdk17-g1-leak-gcstar.log",
					"jdk8-cms-guarantee-tenuring.log",
					"jdk21-g1-leak-oom-gc.log",
					"jdk8-parallel-steady-datestamps.log" };

Test(writers, fields_that_change_within_one_jvm_do_not_split_it)
{
	for (size_t i = 0; i < COUNT_OF(recorded); i++)
		shell_ok(EXPORT "diff <(totals $JVM/%s) <(export_as a <$JVM/%s | totals) >&2",
			 recorded[i], recorded[i]);
}

Test(writers, nor_do_they_where_the_message_has_a_prefix)
{
	for (size_t i = 0; i < COUNT_OF(recorded); i++)
		shell_ok(EXPORT "diff <(totals $JVM/%s) "
				"<(sed 's/^/INFO | jvm 1 | /' $JVM/%s | export_as a | totals) >&2",
			 recorded[i], recorded[i]);
	expect_own_pauses(3, "", "{\\\"at\\\":\" ++n \",\\\"log\\\":\\\"a-%d | %s\\\"}");
}

Test(writers, a_field_of_any_name_keeps_recorded_jvms_apart)
{
	for (size_t i = 0; i < COUNT_OF(recorded); i++)
		for (size_t j = i + 1; j < COUNT_OF(recorded); j++)
			shell_ok(
				EXPORT
				"cp $JVM/%s a; cp $JVM/%s b; diff <({ totals a; totals b; } | sort) "
				"<(paste -d '\\n' <(export_as a <a) <(export_as b <b) | totals) >&2",
				recorded[i], recorded[j]);
}

Test(writers, so_it_does_in_the_middle_of_their_runs)
{
	shell_ok(
		EXPORT
		"log() { \"$SOURCE/tests/store/synthetic-log\" \"$@\"; }; log 1 40 30 >a; log 2 900 20 >b; "
		"diff <({ totals a; totals b; } | sort) "
		"<(paste -d '\\n' <(export_as a <a) <(export_as b <b) | totals) >&2");
}

Test(writers, a_field_that_goes_back_and_forth_in_doubt_is_named)
{
	struct outcome outcome = shell(
		EXPORT "pauses() { seq $1 2 20 | sed 's/$/.000: [GC 90K->9K(99K), 0.1 secs]/'; }; "
		       "paste -d '\\n' <(pauses 1 | export_as a) <(pauses 2 | export_as b) > all; "
		       "sed s/cell/jvm/ all | totals; gcsift all");

	cr_expect_str_eq(outcome.out, "10,1000.0\n10,1000.0\n");
	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "the field \"cell\"");
}

/* `with NAME EXPRESSION <LOG` wraps each line beside one field, which awk works out. */
#define WITH                                                                                    \
	"with() { sed 's/[\"\\]/\\\\&/g; s/\\t/\\\\t/g' | awk -v name=$1 '{ printf "            \
	"\"{\\\"%%s\\\":\\\"%%s\\\",\\\"text\\\":\\\"%%s\\\"}\\n\", name, '\"$2\"', $0 }'; }; " \
	"same_as() { diff <(totals $1) <(with \"$2\" \"$3\" <$1 | totals) >&2; }; "

Test(writers, names_that_come_and_go_within_one_jvm_do_not_split_it)
{
	for (size_t i = 0; i < COUNT_OF(recorded); i++)
		shell_ok(EXPORT WITH "same_as $JVM/%s thread '\"pool-\" NR %% 3'", recorded[i]);
	shell_ok(EXPORT WITH "same_as $JVM/%s lane '\"pool-\" NR %% 3'", recorded[0]);
	shell_ok(EXPORT WITH "same_as $JVM/%s lane '\"pool-\" NR %% 3'", recorded[3]);
}

Test(writers, nor_does_a_step_of_the_wall_clock_where_a_field_changes)
{
	for (int line = 10; line <= 30; line += 10)
		shell_ok(EXPORT WITH "sed '%d,$s/^20[0-9][0-9]-/2031-/' $JVM/%s >log; "
				     "same_as log part '\"p\" int(NR / 10)'",
			 line, recorded[3]);
}

Test(writers, nor_does_a_jvm_that_is_killed_in_mid_line)
{
	shell_ok(EXPORT WITH
		 "{ head -n 5 $JVM/%s; sed -n 6p $JVM/%s | head -c 90; cat $JVM/%s; } >log; "
		 "same_as log id '\"x\" NR'",
		 recorded[3], recorded[3], recorded[1]);
}

Test(writers, a_second_jvm_whose_first_line_fits_the_first_is_not_missed)
{
	struct outcome outcome = shell(
		EXPORT WITH
		"pause() { echo \"[$2s][info][gc] GC($3) Pause Young (Normal) 9M->1M(20M) 1.000ms\" | with cell $1; }; "
		"{ pause 1 10.000 7; pause 2 10.500 8; pause 1 11.000 8; pause 2 11.500 9; } | gcsift");

	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "the field \"cell\"");
}

Test(writers, a_line_before_the_banner_does_not_join_two_jvms)
{
	cr_expect_str_eq(
		shell_ok(
			EXPORT WITH
			"line() { echo \"[$2s][info][gc] $3\" | with cell $1; }; "
			"{ line 1 0.004 'Using Serial'; line 2 0.005 'CardTable entry size: 512'; line 2 0.005 'Using G1'; "
			"for p in 1 2; do line $p 1.000 \"GC(0) Pause Full (System.gc()) 9M->1M(20M) $p.000ms\"; done; } | totals"),
		"1,1.0\n1,2.0\n");
}

Test(writers, zgc_names_itself_twice_but_not_after_another_collector)
{
	cr_expect_str_eq(
		shell_ok(
			EXPORT WITH
			"{ echo '[0.004s][info][gc] Using Epsilon' | with cell 1; "
			"echo '[0.005s][info][gc] Using The Z Garbage Collector' | with cell 2; } | "
			"gcsift query --format csv 'SELECT collector FROM runs ORDER BY 1'"),
		"collector\nepsilon\nzgc\n");
}

Test(writers, a_field_that_holds_quantities_names_no_jvm)
{
	shell_ok(
		EXPORT WITH
		"seq 20 | sed 's/$/.000: [GC 90K->9K(99K), 0.1 secs]/' >log; same_as log size 'NR %% 2 ? 1 : 25'");
}

Test(writers, an_entry_reads_alike_with_plain_members_and_with_others)
{
	cr_expect_str_eq(
		shell_ok(
			EXPORT
			"i=0; for more in '' ',\"a\":[1],\"b\":null' ',\"a\":\"\\u00e9\\\\\"' ',\"a\":NaN' ', \"a\" : 1'; do "
			"for pid in 7 812.0 12345678901234567890; do "
			"printf '{\"pid\":%%s,\"log\":\"[1%%d.000s][info][gc] GC(%%d) Pause Full (System.gc()) 9M-\\\\u003e1M(20M) 1.000ms\\\\n\"%%s}\\n' "
			"$pid $i $i \"$more\"; done; i=$((i + 1)); done | totals"),
		"5,5.0\n5,5.0\n5,5.0\n");
}

Test(writers, an_export_sorted_newest_first_is_refused_whatever_its_fields)
{
	expect_contains(shell(EXPORT "export_as a <$JVM/%s | tac | gcsift", recorded[2]).err,
			"newest first");
}

Test(writers, a_damaged_entry_is_an_unread_line_and_no_run)
{
	json_t *summary = shell_json(
		"sed 's/\"/\\\\\"/g; s/.*/{\"message\":\"&\",\"pod\":\"a\"}/; 100s/....$//' $JVM/%s | gcsift --json",
		recorded[0]);

	cr_expect_eq(json_array_size(json_object_get(summary, "runs")), 1);
	cr_expect_eq(figure_of(run_of(summary, 0), "unread_lines"), 1);
}

Test(writers, so_is_one_of_docker_whose_escapes_would_be_misread)
{
	json_t *summary = shell_json(
		"printf '{\"log\":\"%%d.000: [GC [DefNew: 9K-\\\\u003e1K(9K), 0.001 secs] 19K-\\\\u003e11K(99K), "
		"0.002 secs]\\\\n\",\"stream\":\"stdout\",\"time\":\"2026-01-01T00:00:00Z\"}\\n' 1 2 3 | "
		"sed '2s/....$//' | gcsift --json");

	cr_expect_eq(figure_of(run_of(summary, 0), "pause_count"), 2);
	cr_expect_eq(figure_of(run_of(summary, 0), "unread_lines"), 1);
}

Test(writers, a_row_with_bare_commas_or_cut_off_is_no_run)
{
	shell_ok(EXPORT
		 "diff <(totals $JVM/%s) <({ echo Pod,Message,Time; sed 's/.*/a,&,1/' $JVM/%s; "
		 "printf 'a,\"[9.0s][info][gc] GC(99) Pause Yo'; } | totals) >&2",
		 recorded[0], recorded[0]);
}

Test(writers, hundreds_of_pods_at_once)
{
	struct outcome outcome = shell("%s", interleaved(3000, "", "[pod/shop-%dx/app] %s"));

	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "more than 1024 JVMs");
	expect_own_pauses(300, "", "[pod/shop-%dx/app] %s");
}

Test(writers, any_number_one_after_another)
{
	cr_expect_eq(
		json_array_size(json_object_get(
			shell_json(
				"seq 1100 | sed 's/.*/java[&]: [1.000s][info][gc] GC(0) Pause Full (System.gc()) 9M->1M(20M) 1.000ms/' | gcsift --json"),
			"runs")),
		1100);
}

Test(writers, an_out_of_memory_error_goes_to_its_own_pod)
{
	shell_ok("%s", interleaved(2, "", "a-%d | %s"));
	expect_contains(
		shell_ok(
			"echo 'a-1 | java.lang.OutOfMemoryError: Java heap space' >> all.log; "
			"gcsift query --format csv 'SELECT pause_max_ms FROM runs WHERE id IN (SELECT run_id FROM notices)' all.log"),
		"\n1");
}
