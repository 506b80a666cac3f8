#include "base/memory.h"
#include "support/shell.h"
#include "support/steady_log.h"

static void write_logs(void)
{
	write_steady_log("gc.log", 6, 20);
	write_steady_log("new.log", 6, 22);
}

TestSuite(own_files, .init = write_logs);

/* Each writes out.html. */
static const char *const writers[] = {
	"gcsift report -o out.html gc.log",
	"gcsift compare -o out.html gc.log new.log",
	"gcsift check --budget 'full_count==0' --junit out.html gc.log",
};

/* Everything in the test's folder is as it was, and nothing went to standard output. */
static void expect_refusal(const char *command, const char *file)
{
	static const char listing[] =
		"find . -type l -o -type d -o -type f -exec cksum {} + | sort";
	const char *before = shell_ok("%s", listing);
	struct outcome got = shell("%s", command);

	cr_expect(got.status == 2 && !*got.out, "%s: status %d", command, got.status);
	expect_contains(got.err, file);
	cr_expect_str_eq(shell_ok("%s", listing), before);
}

Test(own_files, a_foreign_file_is_replaced_only_by_force)
{
	static const char *const foreign[] = {
		"echo '<!DOCTYPE html><title>GC report: by hand</title>'",
		"printf '<?xml version=\"1.0\" encoding=\"UTF-8\"?>\\n<testsuites name=\"jest\">'",
		"echo '<h1>Our dashboard</h1>'; zcat $FIXTURES/output-0.1.0/report.html.gz",
		"cat gc.log",
		"echo",
	};

	for (size_t i = 0; i < COUNT_OF(writers); i++) {
		for (size_t j = 0; j < COUNT_OF(foreign); j++) {
			shell_ok("{ %s; } > out.html", foreign[j]);
			expect_refusal(writers[i], "out.html exists");
		}
		shell_ok("%s --force && grep -q gcsift out.html", writers[i]);
	}
}

Test(own_files, an_empty_file_and_our_own_are_replaced)
{
	for (size_t i = 0; i < COUNT_OF(writers); i++)
		shell_ok(": > out.html && %s && %s && test -s out.html", writers[i], writers[i]);
}

Test(own_files, those_of_the_first_release_are_ours)
{
	shell_ok("zcat $FIXTURES/output-0.1.0/report.html.gz > out.html && %s", writers[0]);
	shell_ok("cat $FIXTURES/output-0.1.0/junit.xml > out.html && %s", writers[2]);
}

Test(own_files, a_folder_needs_our_index_to_own_the_names)
{
	static const char *const names[] = { "index.html", "summary.json", "summary.md",
					     "heap.png" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		shell_ok("rm -rf site && mkdir site && echo theirs > site/%s", names[i]);
		expect_refusal("gcsift report -o site gc.log", names[i]);
	}
	shell_ok("zcat $FIXTURES/output-0.1.0/report.html.gz > site/index.html && "
		 "echo notes > site/notes.md && gcsift report -o site gc.log");
	cr_expect_str_eq(shell_ok("head -c 4 site/heap.png | tail -c 3; cat site/notes.md"),
			 "PNGnotes\n");
	shell_ok(
		"mkdir new && gcsift --json gc.log > new/summary.json && gcsift report -o new gc.log");
	shell_ok("echo theirs > new/index.html && gcsift report --force -o new gc.log");
}

Test(own_files, a_link_does_not_make_its_target_ours)
{
	shell_ok("gcsift report -o site gc.log && echo theirs > README.md && "
		 "ln -sf ../README.md site/summary.md && ln -s README.md out.html");
	expect_refusal("gcsift report -o site new.log", "site/summary.md");
	expect_refusal(writers[0], "out.html");
	shell_ok("rm site/summary.md site/heap.png && mkdir site/heap.png");
	expect_refusal("gcsift report --force -o site new.log",
		       "heap.png exists and is not a file");
}

Test(own_files, streams_are_written_to_and_never_replaced)
{
	expect_contains(shell_ok("gcsift report -o /dev/stdout gc.log | cat"), "<!DOCTYPE html>");
	expect_contains(shell_ok("mkfifo out.html; %s > /dev/null & cat out.html; test -p out.html",
				 writers[2]),
			"<testsuites");
	expect_contains(shell_ok("echo earlier > job.log; gcsift check --budget 'full_count==0' "
				 "--junit /dev/stderr gc.log 2>> job.log > /dev/null; cat job.log"),
			"earlier\n<?xml");
}
