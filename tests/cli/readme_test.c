#include "support/shell.h"

#define BLOCK(language) "sed -n '/^```" language "$/,/^```$/{/^```/!p}' \"$SOURCE/README.md\""

Test(readme, the_shown_output_is_real)
{
	cr_expect_str_empty(shell_ok(BLOCK(
		"console") " > shown; test $(wc -l < shown) -gt 5 && "
			   "(cd \"$SOURCE\" && eval \"$(sed -n 's/^\\$ //p' \"$OLDPWD/shown\")\") > real && "
			   "sed '/^\\$ /d; /^\\.\\.\\.$/d' shown | { grep -vxFf real || true; }"));
}

/* But for the two that need a JVM. */
Test(readme, every_question_has_a_command_that_runs)
{
	const char *out =
		shell_ok("tee old.log <\"$JVM/jdk8-serial-overflow-tenuring.log\" >gc.log; "
			 "sed -n 's/^|.*? | `\\(gcsift .*\\)` |$/\\1/p' \"$SOURCE/README.md\" | "
			 "grep -v ' watch \\| tune ' >examples; bash -e examples; ls");

	expect_contains(out, "gc.html\n");
	expect_contains(out, "gc.om\n");
}

Test(readme, lists_every_page)
{
	cr_expect_str_empty(shell_ok("cd \"$SOURCE\"; for page in docs/*; do "
				     "grep -qF \"($page)\" README.md || echo $page; done"));
}
