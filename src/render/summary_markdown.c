#include "render/summary_markdown.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/fleet.h"
#include "study/phrases.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* GitHub cuts a comment at 65,536 characters. */
#define MOST_RANKED 20
#define MOST_DETAILED 3

/* Forges turn @name, #12, :emoji: and addresses into links even after a backslash. */
static bool would_link(const char *text, const char *at)
{
	if (strchr("@#!", *at))
		return isalnum((unsigned char)at[1]);
	return strncmp(at, "://", 3) == 0 || (at - text >= 3 && strncmp(at - 3, "www.", 4) == 0);
}

static void put_text(const char *text, FILE *out)
{
	char *inert = text_printable(text);

	for (const char *at = inert; *at; at++) {
		if (strchr("<>&", *at))
			fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", out);
		else if (strchr("\\`*_[]|~$", *at))
			fprintf(out, "\\%c", *at);
		else if (would_link(inert, at))
			fprintf(out, *at == '.' ? "&#8288;%c" : "%c&#8288;", *at);
		else
			fputc(*at, out);
	}
	free(inert);
}

/* Frees the text. */
static void put_between(const char *before, char *text, const char *after, FILE *out)
{
	if (text && *text) {
		fputs(before, out);
		put_text(text, out);
		fputs(after, out);
	}
	free(text);
}

/* The text is one line, and indented, so nothing in it can end the block. */
static void put_code_block(const char *text, FILE *out)
{
	char *inert = text_printable(text);

	fprintf(out, "\n    %s\n", inert);
	free(inert);
}

static void put_table_head(const char *first_titles, const char *first_rules, FILE *out)
{
	fprintf(out, "\n|%s", first_titles);
	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++)
		fprintf(out, " %s |", key_figures[i].title);
	fprintf(out, "\n|%s", first_rules);
	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++)
		fputs("--:|", out);
	fputs("\n", out);
}

static void put_key_figures(const struct diagnosis *diagnosis, FILE *out)
{
	for (size_t i = 0; i < KEY_FIGURE_COUNT; i++) {
		fputs("| ", out);
		put_text(figure_reading(diagnosis, key_figures[i].figure).text, out);
		fputs(" ", out);
	}
	fputs("|\n", out);
}

static void put_findings(const struct study *study, FILE *out)
{
	const struct diagnosis *diagnosis = study->diagnosis;

	if (diagnosis->findings.count > 0)
		fputs("\n**Findings**\n\n", out);
	for (size_t i = 0; i < diagnosis->findings.count; i++) {
		const struct finding *finding = &diagnosis->findings.items[i];

		fprintf(out, "%s- **%s** `%s`:", finding->caused_by ? "  " : "",
			severity_names[finding->severity], finding->id);
		put_between(" ", xstrdup(finding->message), "", out);
		put_between(" ", xstrdup(finding->evidence), "", out);
		put_between(" (", place_text(&study->run, &finding->citation), ")", out);
		if (!finding->caused_by)
			put_between(" *Remedy:* ", xstrdup(finding->remedy), "", out);
		fputs("\n", out);
	}
}

static void put_blind_spots(const struct study *study, FILE *out)
{
	char *unread = unread_sentence(study), *gaps = gaps_sentence(study);

	put_between("\n> **Incomplete:** ", unread, "\n", out);
	put_between("\n> **Incomplete:** ", gaps, "\n", out);
}

static void put_advice(const struct advice *advice, FILE *out)
{
	if (!advice)
		return;
	put_between("\n**Advice:** ", xstrdup(advice->headline), advice->count ? "\n\n" : "\n",
		    out);
	for (size_t i = 0; i < advice->count; i++) {
		const struct recommendation *item = &advice->items[i];

		fputs("-", out);
		put_between(" **", xstrdup(item->flags), "**:", out);
		put_between(" ", xstrdup(item->reason), "", out);
		put_between(" ", xstrdup(item->prediction), "", out);
		fputs("\n", out);
	}
	if (advice->count > 0 && advice->command_line && *advice->command_line) {
		fputs("\nAll heap and collector flags:\n", out);
		put_code_block(advice->command_line, out);
	}
}

static void put_run(const struct fleet_member *member, const char *heading, FILE *out)
{
	const struct study *study = member->study;

	fprintf(out, "%s %s\n", heading, verdict_titles[member->verdict]);
	put_between("\n**", verdict_sentence(study->diagnosis), "**\n", out);
	put_between("\nFrom ", xstrdup(member->name), ": ", out);
	put_between("", run_description(study), "\n", out);
	put_table_head("", "", out);
	put_key_figures(study->diagnosis, out);
	put_blind_spots(study, out);
	put_findings(study, out);
	put_advice(study->advice, out);
}

static void put_fleet(const struct fleet *fleet, FILE *out)
{
	put_between("### GC of ", fleet_sentence(fleet), "\n", out);
	put_table_head(" Run | Verdict |", "---|---|", out);
	for (size_t i = 0; i < fleet->count && i < MOST_RANKED; i++) {
		fputs("| ", out);
		put_text(fleet->members[i].name, out);
		fprintf(out, " | %s ", verdict_names[fleet->members[i].verdict]);
		put_key_figures(fleet->members[i].study->diagnosis, out);
	}
	if (fleet->count > MOST_RANKED)
		fprintf(out, "\nThese are the %d worst.\n", MOST_RANKED);
	if (fleet->outliers.count > 0)
		fputs("\n**Outliers**\n\n", out);
	for (size_t i = 0; i < fleet->outliers.count && i < MOST_RANKED; i++) {
		put_between("- In ", xstrdup(fleet->outliers.items[i].member->name), ", ", out);
		put_between("", xstrdup(fleet->outliers.items[i].phrase), ".\n", out);
	}
	for (size_t i = 0; i < fleet->count && i < MOST_DETAILED; i++)
		if (fleet->members[i].verdict != VERDICT_HEALTHY)
			put_run(&fleet->members[i], "\n####", out);
}

void summary_markdown(const struct studies *studies, FILE *out)
{
	struct fleet fleet;

	fleet_init(&fleet, studies);
	if (fleet.count == 1)
		put_run(&fleet.members[0], "### GC:", out);
	else
		put_fleet(&fleet, out);
	fleet_release(&fleet);
}
