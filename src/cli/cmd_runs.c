#include "cli/database.h"
#include "cli/overflow.h"
#include "render/query_result.h"

static const struct command_option runs_options[] = {
	{ "db", "FILE", "the database" },
	SELECTION_OPTIONS(""),
	{ "format", "FORMAT", "table (the default); csv or json give every figure" },
	{ 0 },
};

static int run_runs(const struct arguments *arguments, struct error *err)
{
	struct selection selection;
	enum result_format format;
	struct overflow out;
	struct store *store;
	int status;

	if (arguments->operand_count)
		return error_set(err, "%s: runs takes no logs; name the database with --db FILE",
				 arguments->operands[0]);
	if (result_format_named(argument(arguments, "format"), &format, err) < 0 ||
	    database_selection(arguments, &selection, err) < 0)
		return -1;
	store = database_open(argument(arguments, "db"), STORE_READ, err);
	status = store ? query_narrow(store, selection, err) : -1;
	overflow_open(&out);
	if (status == 0)
		status = run_list_print(store, format, out.stream, err);
	store_close(store);
	return overflow_close(&out, status, err);
}

const struct command runs_command = {
	.name = "runs",
	.usage = "--db FILE [--label NAME] [--format table|csv|json]",
	.purpose = "List the runs in a database",
	.options = { runs_options },
	.run = run_runs,
};
