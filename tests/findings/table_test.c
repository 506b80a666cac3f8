#include "base/memory.h"
#include "findings/findings.h"
#include "support/shell.h"

static const enum finding_id causes[FINDING_COUNT][16] = {
#define ROW(constant, name, judge, figure, ...) [constant] = { __VA_ARGS__ },
#include "findings/table.h"
};

/* A cause that is judged after its symptom would never be named. */
Test(finding_table, causes_stand_before_their_symptoms)
{
	for (enum finding_id id = FINDING_NONE + 1; id < FINDING_COUNT; id++)
		for (const enum finding_id *cause = causes[id]; *cause; cause++)
			cr_expect(*cause < id, "%s", finding_name(id));
}

Test(finding_table, each_id_is_unique_and_in_the_manual)
{
	const char *manual = shell_ok("cat \"$SOURCE/docs/findings.md\"");

	for (enum finding_id id = FINDING_NONE + 1; id < FINDING_COUNT; id++) {
		cr_expect(finding_named(finding_name(id)) == id);
		cr_expect(strstr(manual, keep(xasprintf("`%s`", finding_name(id)))) != NULL, "%s",
			  finding_name(id));
	}
}
