#include "support/steady_log.h"

#include "support/shell.h"

#include <stdio.h>

static void put_stamp(FILE *log, long ms)
{
	fprintf(log, "[2026-06-02T%02ld:%02ld:%02ld.%03ld+0000][%ld.%03lds][info][gc] ",
		12 + ms / 3600000, ms / 60000 % 60, ms / 1000 % 60, ms % 1000, ms / 1000,
		ms % 1000);
}

void write_steady_log(const char *name, int pause_count, double pause_ms)
{
	FILE *log = fopen(scratch_path(name), "w");

	cr_assert(log != NULL);
	put_stamp(log, 0);
	fputs("Using Serial\n", log);
	for (int i = 0; i < pause_count; i++) {
		/* The JVM stamps this line as the pause ends. */
		put_stamp(log, (i + 1) * 10000L);
		fprintf(log, "GC(%d) Pause Young (Allocation Failure) %dM->10M(512M) %.3fms\n", i,
			i == 0 ? 100 : 110, pause_ms);
	}
	cr_assert(fclose(log) == 0);
}

void append_unread_line(const char *name)
{
	shell_ok(
		"last=$(tail -n 1 %s) && id=$(grep -c Pause %s) && "
		"echo \"${last%%%%GC(*}GC($id) Pause Young (Allocation Failure) 1M=>?? ms\" >> %s && "
		"echo \"${last%%%%GC(*}Heap\" >> %s",
		name, name, name, name);
}

void write_log_with_gap(const char *name)
{
	write_steady_log("whole", 12, 5);
	shell_ok("head -n 5 whole > %s.0 && tail -n 4 whole > %s.2", name, name);
}

void expect_tidy_lines(const char *text)
{
	int width = 0;

	for (const char *at = text; *at; at++) {
		bool is_flags;

		if (*at != '\n') {
			width += ((unsigned char)*at & 0xc0) != 0x80;
			continue;
		}
		is_flags = strncmp(text + strspn(text, " '"), "-X", 2) == 0;
		cr_expect((width <= 80 || is_flags) && (width == 0 || at[-1] != ' '),
			  "untidy line: %.*s", width, at - width);
		width = 0;
		text = at + 1;
	}
}
