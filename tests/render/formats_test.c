/* Text, Markdown and HTML lay out one view, so each says what the JSON says. */
#include "base/memory.h"
#include "support/shell.h"

#include <ctype.h>

/* Wrapping and escapes differ between formats. Letters and digits do not. */
static const char *letters_of(const char *text)
{
	char *letters = keep(xstrdup(text)), *out = letters;

	for (; *text; text++) {
		const char *end = *text == '&' ? text + strspn(text, "&#0123456789agltmp") : text;

		if (*text == '&' && *end == ';')
			text = end;
		else if (isalnum((unsigned char)*text))
			*out++ = *text;
	}
	*out = '\0';
	return letters;
}

/* Returns how many texts it looked for. */
static size_t expect_member(const char *output, json_t *item, const char *name, const char *what)
{
	const char *text = json_string_value(json_object_get(item, name));

	if (!text || !*text)
		return 0;
	cr_expect(strstr(output, letters_of(text)), "%s lacks the %s \"%s\"", what, name, text);
	return 1;
}

static size_t expect_advice(const char *output, json_t *run, const char *what)
{
	static const char *const members[] = { "flags", "present", "reason", "prediction" };
	json_t *advice = json_object_get(run, "advice");
	size_t count = 0;

	for (size_t i = 0; i < json_array_size(advice); i++)
		for (size_t j = 0; j < COUNT_OF(members); j++)
			count += expect_member(output, json_array_get(advice, i), members[j], what);
	if (expect_member(output, run, "advised_changes", what))
		expect_member(output, run, "advised_flags", what);
	return count;
}

static size_t expect_findings(const char *output, json_t *run, const char *what)
{
	json_t *findings = json_object_get(run, "findings");

	for (size_t i = 0; i < json_array_size(findings); i++) {
		json_t *finding = json_array_get(findings, i);

		expect_member(output, finding, "id", what);
		expect_member(output, finding, "evidence", what);
		/* A symptom may be told by its evidence alone. */
		if (json_is_null(json_object_get(finding, "caused_by"))) {
			expect_member(output, finding, "message", what);
			expect_member(output, finding, "remedy", what);
		}
	}
	return json_array_size(findings);
}

Test(formats, each_has_every_finding_and_recommendation)
{
	static const char *const inputs[] = {
		"$JVM/jdk8-cms-guarantee-tenuring.log",
		"$JVM/jdk8-serial-overflow-tenuring.log",
		"$JVM/jdk21-g1-leak-oom-gc.log",
		"--jvm-flags -XX:+CMSScavengeBeforeRemark $JVM/jdk8-g1-steady-datestamps.log",
	};
	static const char *const files[] = { "summary.txt", "summary.md", "index.html" };

	for (size_t i = 0; i < COUNT_OF(inputs); i++) {
		json_t *run = run_of(shell_json("gcsift --json %s", inputs[i]), 0);

		shell_ok("gcsift report -o out%zu %s && gcsift %s >out%zu/summary.txt", i,
			 inputs[i], inputs[i], i);
		for (size_t j = 0; j < COUNT_OF(files); j++) {
			const char *output = letters_of(shell_ok("cat out%zu/%s", i, files[j]));

			cr_expect(expect_findings(output, run, files[j]) +
					  expect_advice(output, run, files[j]) >
				  0);
		}
		expect_advice(letters_of(shell_ok("gcsift advise %s", inputs[i])), run, "advise");
	}
}

Test(formats, each_names_the_flag_to_remove)
{
	const char *input =
		"--jvm-flags -XX:+CMSScavengeBeforeRemark $JVM/jdk8-g1-steady-datestamps.log";

	expect_contains(shell_ok("gcsift %s", input), "Remove -XX:+CMSScavengeBeforeRemark");
	expect_contains(shell_ok("gcsift advise %s", input), "Remove -XX:+CMSScavengeBeforeRemark");
	expect_contains(shell_ok("gcsift report -o out %s && cat out/summary.md", input),
			"Remove **-XX:+CMSScavengeBeforeRemark**");
	expect_contains(
		shell_ok("cat out/index.html"),
		"<code>CMSScavengeBeforeRemark</code><td class=\"n\">on<td class=\"n\"><b>remove");
}
