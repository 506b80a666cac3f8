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

/* Each $ stands for the text. */
static void put_xml(const char *markup, const char *text, FILE *out)
{
	for (; *markup; markup++)
		if (*markup == '$')
			put_escaped(text, out);
		else
			fputc(*markup, out);
}

/* Some servers show only the attribute of a failure, and others only its text. */
static const char *const results[CHECK_STATUS_COUNT] = {
	[CHECK_PASSED] = "<system-out>$</system-out>",
	[CHECK_BROKEN] = "<failure type=\"broken\" message=\"$\">$</failure>",
	[CHECK_UNPROVEN] = "<failure type=\"unproven\" message=\"$\">$</failure>",
};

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

		put_xml("  <testsuite name=\"$\"", run->name, out);
		put_counts(run->count, run->status_counts, out);
		for (size_t j = 0; j < run->count; j++) {
			put_xml("    <testcase classname=\"$\"", run->name, out);
			put_xml(" name=\"$\">\n      ", run->items[j].name, out);
			put_xml(results[run->items[j].status], run->items[j].detail, out);
			fputs("\n    </testcase>\n", out);
		}
		fputs("  </testsuite>\n", out);
	}
	fputs("</testsuites>\n", out);
}

void gate_write_junit_error(const char *message, FILE *out)
{
	static const char counts[] = " tests=\"1\" failures=\"0\" errors=\"1\">\n";

	fprintf(out, JUNIT_START "%s  <testsuite name=\"gcsift check\"%s", counts, counts);
	fputs("    <testcase classname=\"gcsift check\" name=\"usage and input\">\n", out);
	put_xml("      <error message=\"$\">$</error>\n", message, out);
	fputs("    </testcase>\n  </testsuite>\n</testsuites>\n", out);
}
