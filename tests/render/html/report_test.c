/* The files of `report`, and how it fails. */
#include "support/page.h"

#define LOG " $JVM/jdk8-cms-guarantee-tenuring.log"
#define TINY_LOG "echo '1.000: [GC 4096K->1024K(8192K), 0.0010000 secs]' >gc.log; "
#define FAKE_GNUPLOT(body)                     \
	"mkdir bin; printf '#!/bin/sh\\n" body \
	"\\n' >bin/gnuplot; chmod +x bin/gnuplot; PATH=$PWD/bin:$PATH "

static void expect_failure(struct outcome outcome, const char *message)
{
	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, message);
}

Test(report, first_screen_holds_verdict_figures_findings_and_flags)
{
	const char *page = shell_ok("gcsift report -o r.html" LOG " && sed '/<figure/,$d' r.html");

	expect_contains(page, "<dt>Throughput</dt>");
	expect_contains(page, "<code>promotion-failure</code>");
	expect_contains(page, shell_ok("gcsift advise --flags" LOG " | tr -d '\\n'"));
	expect_lacks(page, "class=\"verdict healthy\"");
}

Test(report, folder_gets_its_files_and_keeps_others)
{
	shell_ok(TINY_LOG
		 "mkdir -p a/b && echo mine >a/b/notes.txt && gcsift report -o a/b gc.log");
	cr_expect_str_eq(shell_ok("cd a/b; LC_ALL=C ls -A | xargs; cat notes.txt"),
			 "heap.png histogram.png index.html notes.txt pauses.png "
			 "percentiles.png summary.json summary.md\nmine\n");
	cr_expect_str_eq(
		shell_ok("for f in a/b/*.png; do head -c4 $f | tail -c3; echo; done | uniq"),
		"PNG\n");
	shell_ok("gcsift summary --json gc.log | cmp - a/b/summary.json");
	shell_ok("gcsift report -o - gc.log | cmp - a/b/index.html");
}

Test(report, folder_loses_only_the_pictures_of_an_earlier_report)
{
	shell_ok(TINY_LOG
		 "gcsift report -o out gc.log" LOG "; cd out; "
		 "cp run-1-heap.png copy.png; ln -s copy.png old.png; echo mine >ages.png; "
		 "gcsift report -o . ../gc.log");
	cr_expect_str_eq(
		shell_ok("cd out; LC_ALL=C ls *.png | xargs"),
		"ages.png copy.png heap.png histogram.png old.png pauses.png percentiles.png\n");
	shell_ok("mkdir other; cp out/heap.png other/young.png; gcsift report -o other gc.log; "
		 "test -s other/young.png");
}

static const char *input_named(const char *page)
{
	return json_string_value(json_object_get(page_explorer(page), "input"));
}

Test(report, names_the_input_of_each_run_for_the_command_of_a_range)
{
	shell_ok(TINY_LOG "mkdir 'my logs'; sed s/4096/5000/ gc.log >'my logs/b.log'; "
			  "gcsift ingest --db h.db gc.log");
	cr_expect_str_eq(input_named(strstr(shell_ok("gcsift report -o - gc.log 'my logs'"),
					    "<details id=\"run-2\"")),
			 "'my logs'");
	cr_expect_str_eq(input_named(shell_ok("gcsift report -o - --db h.db")),
			 "--db h.db --run 1");
	cr_expect_str_eq(input_named(shell_ok("gcsift report -o - --started-at 2026-03-01 "
					      "--jvm-flags '-Xmx1g -Xms1g' gc.log")),
			 "--started-at 2026-03-01 --jvm-flags '-Xmx1g -Xms1g' gc.log");
}

Test(report, same_input_gives_the_same_bytes_whatever_the_settings)
{
	shell_ok(TINY_LOG
		 "gcsift report -o new/one gc.log; echo 'system \"touch ran\"' >.gnuplot; "
		 "HOME=$PWD TZ=Asia/Tokyo LC_ALL=C.UTF-8 gcsift report -o new/two/ gc.log; "
		 "diff -r new/one new/two && test ! -e ran");
}

Test(report, without_gnuplot_names_the_package_and_writes_nothing)
{
	expect_failure(shell("g=$(command -v gcsift); PATH=/nowhere $g report -o out" LOG),
		       "gnuplot-nox");
	shell_ok("test ! -e out; g=$(command -v gcsift); PATH=/nowhere $g summary" LOG);
}

Test(report, failing_gnuplot_is_quoted_and_the_old_report_stays)
{
	write_scratch("r.html", "<p>old");
	expect_failure(
		shell(FAKE_GNUPLOT(
			"echo noise >&2; echo no cairo here >&2; exit 1") "gcsift report --force -o r.html" LOG),
		"status 1: no cairo here;");
	cr_expect_str_eq(shell_ok("cat r.html"), "<p>old");
}

Test(report, silent_gnuplot_is_a_failure)
{
	expect_failure(shell(FAKE_GNUPLOT("exit 0") "gcsift report -o r.html" LOG),
		       "drew only 0 of");
}

Test(report, wrong_output_is_refused_and_nothing_is_lost)
{
	shell_ok(TINY_LOG "cp gc.log gc.html");
	expect_failure(shell("gcsift report gc.log"), "needs -o");
	expect_failure(shell("gcsift report -o gc.log </dev/null"), "not a folder");
	expect_failure(shell("gcsift report -o gc.html gc.log"), "not a report");
	expect_failure(shell("gcsift report -o none/r.html gc.log"), "none/r.html");
	expect_failure(shell("gcsift report -o gc.log/out gc.log"), "gc.log/out");
	shell_ok("cmp gc.log gc.html");
}

Test(report, hostile_text_stays_text_in_page_and_pictures)
{
	const char *page;

	write_scratch("a'\"`touch ran`\nEND\n`touch ran`<script>\033[2J\xff.log",
		      "[1.000s][info][gc] GC(0) Pause Full (</script><i>'\"`touch ran`@x %s\\) "
		      "24M->4M(256M) 3.000ms\n"
		      "[2.000s][info][gc] GC(1) Pause Full (END) 24M->4M(256M) 3.000ms\n");
	page = shell_ok("gcsift report -o out *.log && test ! -e ran && cat out/index.html");
	expect_contains(page, "&#60;/script&#62;&#60;i&#62;&#39;&#34;&#96;touch ran");
	expect_contains(page, "\\x0aEND\\x0a");
	expect_lacks(page, "<i>'");
	expect_lacks(page, "\033");
	expect_lacks(page, "\xff");
}

Test(report, a_long_name_is_cut_between_characters)
{
	shell_ok(TINY_LOG "name=$(printf 'é%%.0s' $(seq 99))x.log; mv gc.log \"a$name\"; "
			  "gcsift report -o out \"a$name\" && test -s out/heap.png");
}
