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
