/* Small logs of a healthy Serial JVM whose figures can be worked out by hand. */
#ifndef GCSIFT_TESTS_STEADY_LOG_H
#define GCSIFT_TESTS_STEADY_LOG_H

/*
 * Starts at 2026-06-02 12:00:00 UTC (1780401600) and has a young pause of pause_ms every ten
 * seconds, from uptime 10 s on, each after 100 MB of allocation. Pause n is on line n + 1.
 */
void write_steady_log(const char *name, int pause_count, double pause_ms);

/* Appends to that log a line that looks like a pause and cannot be read. */
void append_unread_line(const char *name);
/* Two rotated files, NAME.0 and NAME.2, of twelve such pauses without the middle four. */
void write_log_with_gap(const char *name);

/* Fails the test if a line ends in a space, or is wider than 80 columns and no line of flags. */
void expect_tidy_lines(const char *text);

#endif
