#include "support/shell.h"

#define COMMANDS "$(gcsift --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p')"

Test(usage, mistakes_get_the_nearest_name)
{
	struct outcome outcome = shell("gcsift sumary");

	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "'summary'");
	expect_contains(shell("gcsift --jsno").err, "did you mean --json?");
	expect_contains(shell("gcsift -z").err, "unknown option -z");
	expect_contains(shell("gcsift report -o").err, "needs a value");
	expect_contains(shell("gcsift --from 1 --from 2").err, "given twice");
}

Test(usage, a_dash_for_an_output_file_is_standard_output_alone)
{
	static const char *const cases[][2] = {
		{ "check --budget 'jdk>0' --junit", "PASSED" },
		{ "compare gc.log -o", "Figures" },
		{ "compare --json gc.log -o", "\"figures\"" },
		{ "export -o", "" },
		{ "report -o", "" },
	};

	shell_ok("cp $JVM/jdk8-g1-steady-datestamps.log gc.log; echo mine > ./-");
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		struct outcome piped = shell("gcsift %s - gc.log", cases[i][0]);

		cr_expect(piped.status == 0, "%s: %s", cases[i][0], piped.err);
		cr_expect(strcmp(piped.out, shell_ok("gcsift %s out.html gc.log >&2; cat out.html",
						     cases[i][0])) == 0,
			  "%s", cases[i][0]);
		expect_contains(piped.err, cases[i][1]);
	}
	expect_contains(shell("gcsift ingest --db - gc.log").err, "cannot be standard input");
	cr_expect_str_eq(shell_ok("cat ./-"), "mine\n");
}

Test(usage, version_names_the_libraries)
{
	cr_expect_str_eq(shell_ok("gcsift --version | cut -d' ' -f1 | xargs"),
			 "gcsift PCRE2 SQLite libarchive Jansson\n");
}

Test(usage, help_fits_the_screen)
{
	cr_expect_str_empty(
		shell_ok("for c in '' " COMMANDS "; do gcsift help $c; done | awk 'length > 80'"));
}

Test(usage, the_manual_has_every_command_and_option)
{
	cr_expect_str_empty(shell_ok(
		"sed 's/\\\\-/-/g' \"$SOURCE/man/gcsift.1\" > page; for c in " COMMANDS "; do "
		"echo \".SS $c\"; gcsift $c --help | grep -oE -e '--[a-z-]+'; done | sort -u | "
		"while read -r word; do grep -qF -e \"$word\" page || echo \"$word\"; done"));
}

Test(usage, completion_offers_commands_and_their_options)
{
	cr_expect_str_eq(
		shell_ok(
			". \"$SOURCE/src/cli/completion.bash\"; "
			"COMP_WORDS=(gcsift adv) COMP_CWORD=1; _gcsift gcsift adv gcsift; echo \"${COMPREPLY[@]}\"; "
			"COMP_WORDS=(gcsift check --bu) COMP_CWORD=2; _gcsift gcsift --bu check; echo \"${COMPREPLY[@]}\""),
		"advise\n--budget\n");
}

Test(usage, a_full_disk_fails_and_a_closed_pipe_is_quiet)
{
	struct outcome outcome = shell("gcsift \"$FIELD/crlf.log\" > /dev/full");

	cr_expect_eq(outcome.status, 2);
	expect_contains(outcome.err, "standard output");
	outcome = shell(
		"env --default-signal=PIPE gcsift query --format csv "
		"'SELECT * FROM pauses a, pauses b' \"$JVM/jdk17-g1-leak-gcstar.log\" | head -c 1");
	cr_expect_eq(outcome.status, 141);
	cr_expect_str_empty(outcome.err);
}
