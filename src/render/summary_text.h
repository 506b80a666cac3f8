/* The summary as a person reads it in an incident: the verdict first. */
#ifndef GCSIFT_RENDER_SUMMARY_TEXT_H
#define GCSIFT_RENDER_SUMMARY_TEXT_H

#include "render/terminal.h"
#include "study/fleet.h"

/* Several runs are ranked, and only the worst are told in full unless `every_run` is set. */
void summary_print(const struct studies *studies, bool every_run, struct terminal *terminal);

/* Its sections. */
void print_pauses(const struct study *study, struct terminal *terminal);
void print_figure_groups(const struct study *study, struct terminal *terminal);
void print_fleet(const struct fleet *fleet, bool every_run, struct terminal *terminal);

/* "NAME: collector, JDK, length and start", from the present column to the end of the line. */
void print_run_title(const struct study *study, const char *name, struct terminal *terminal);
/* Goes on in the line with an aside, unless it is NULL or empty, and frees it. */
void put_bracketed(char *text, struct terminal *terminal);
/* Goes on in the line with the place in brackets, less what the run's title has said. */
void put_place(const struct study *study, const struct citation *citation,
	       struct terminal *terminal);

enum style severity_style(enum severity severity);
enum style verdict_style(enum verdict verdict);

#endif
