#include "base/text.h"
#include "render/gate_output.h"
#include "render/own_files.h"

#include <stdlib.h>
#include <string.h>

static void put_escaped(const char *text, FILE *out)
{
	char *inert = text_printable(text);

	for (const char *at = inert; *at; at++) {
		/* U+FFFE and U+FFFF are valid in UTF-8 but not in XML. */
		if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0) {
			fputs("&#xfffd;", out);
			at += 2;
		} else if (strchr("<>&\"'", *at)) {
			fprintf(out, "&#%d;", *at);
		} else {
			fputc(*at, out);
		}
	}
	free(inert);
}

static void put_between(const char *before, const char *text, const char *after, FILE *out)
{
	fputs(before, out);
	put_escaped(text, out);
	fputs(after, out);
}

static void put_check(const struct checked_run *run, const struct check *check, FILE *out)
{
	put_between("    <testcase classname=\"", run->name, "\"", out);
	put_between(" name=\"", check->name, "\">\n", out);
	if (check->status == CHECK_PASSED) {
		put_between("      <system-out>", check->detail, "</system-out>\n", out);
	} else {
		fprintf(out, "      <failure type=\"%s\"",
			check->status == CHECK_BROKEN ? "broken" : "unproven");
		/* Some servers show only the attribute, and others only the text. */
		put_between(" message=\"", check->detail, "\">", out);
		put_between("", check->detail, "</failure>\n", out);
	}
	fputs("    </testcase>\n", out);
}

static void put_counts(size_t count, const size_t *status_counts, FILE *out)
{
	fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n", count,
		count - status_counts[CHECK_PASSED]);
}

void gate_write_junit(const struct gate *gate, FILE *out)
{
	fputs(JUNIT_START, out);
	put_counts(gate->check_count, gate->status_counts, out);
	for (size_t i = 0; i < gate->run_count; i++) {
		const struct checked_run *run = &gate->runs[i];

		put_between("  <testsuite name=\"", run->name, "\"", out);
		put_counts(run->count, run->status_counts, out);
		for (size_t j = 0; j < run->count; j++)
			put_check(run, &run->items[j], out);
		fputs("  </testsuite>\n", out);
	}
	fputs("</testsuites>\n", out);
}

void gate_write_junit_error(const char *message, FILE *out)
{
	static const char counts[] = " tests=\"1\" failures=\"0\" errors=\"1\">\n";

	fprintf(out, JUNIT_START "%s  <testsuite name=\"gcsift check\"%s", counts, counts);
	fputs("    <testcase classname=\"gcsift check\" name=\"usage and input\">\n", out);
	put_between("      <error message=\"", message, "\">", out);
	put_between("", message, "</error>\n    </testcase>\n  </testsuite>\n</testsuites>\n", out);
}
