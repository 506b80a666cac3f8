/* What ran out, on real JVMs whose programs were written to run out of just that. */
#include "base/memory.h"
#include "support/shell.h"

/* The root of the worst finding, which gives the verdict its sentence. */
static json_t *root_in(const char *command)
{
	json_t *findings = json_object_get(run_of(shell_json("%s", command), 0), "findings");

	for (size_t i = 0; i < json_array_size(findings); i++)
		if (json_is_null(json_object_get(json_array_get(findings, i), "caused_by")))
			return json_array_get(findings, i);
	return NULL;
}

static const char *text_of(json_t *finding, const char *key)
{
	const char *text = json_string_value(json_object_get(finding, key));

	return text ? text : "";
}

Test(out_of_memory, each_kind_has_its_cause_and_remedy)
{
	static const struct {
		const char *log, *id, *severity, *remedy;
	} cases[] = {
		{ "heap-zgc21", "heap-exhausted", "critical", "-Xmx" },
		/* These print the error after the heap has been emptied again. */
		{ "caught-serial8", "heap-exhausted", "critical", "-Xmx" },
		{ "caught-shenandoah25", "heap-exhausted", "critical", "-Xmx" },
		{ "oversized-parallel8", "oversized-allocation", "critical", "stack trace" },
		{ "oversized-g1-25", "oversized-allocation", "critical", "stack trace" },
		{ "oversized-shenandoah17", "oversized-allocation", "critical", "stack trace" },
		{ "oversized-zgc21", "oversized-allocation", "critical", "stack trace" },
		{ "array-g1-25", "oversized-allocation", "critical", "2^31" },
		{ "metaspace-g1-25", "metaspace-leak", "critical", "MaxMetaspaceSize" },
		{ "class-space-cms8", "metaspace-leak", "critical", "CompressedClassSpaceSize" },
		/* Nothing is thrown. CMS prints Metaspace as if nothing had been freed. */
		{ "soft-classes-parallel8", "metaspace-limit", "warning", "SoftRefLRU" },
		{ "soft-classes-cms8", "metaspace-limit", "warning", "SoftRefLRU" },
		{ "soft-classes-zgc25", "metaspace-limit", "warning", "SoftRefLRU" },
		{ "direct-serial21", "off-heap-pressure", "critical", "MaxDirectMemorySize" },
		{ "thread-g1-25", "thread-limit", "critical", "ulimit -u" },
		{ "mapping-parallel17", "mapping-failure", "critical", "vm.max_map_count" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		json_t *root = root_in(
			keep(xasprintf("gcsift --json $FIXTURES/causes/%s.log.gz", cases[i].log)));

		cr_expect_str_eq(text_of(root, "id"), cases[i].id, "%s", cases[i].log);
		cr_expect_str_eq(text_of(root, "severity"), cases[i].severity, "%s", cases[i].log);
		expect_contains(text_of(root, "remedy"), cases[i].remedy);
	}
}

Test(out_of_memory, a_last_ditch_that_fails_needs_no_error_beside_it)
{
	json_t *root =
		root_in("zgrep -v OutOfMemoryError $FIXTURES/causes/class-space-cms8.log.gz | "
			"sed '/Last ditch/q' | gcsift --json");

	cr_expect_str_eq(text_of(root, "id"), "metaspace-leak");
}

Test(out_of_memory, a_line_beside_a_healthy_log_counts_only_if_it_reports_an_error)
{
	static const char *const lines[][2] = {
		{ "   7:   12   576  java.lang.OutOfMemoryError (java.base@17)", "" },
		{ "Loaded java.lang.OutOfMemoryError from the archive", "" },
		{ "java.lang.OutOfMemoryError", "out-of-memory" },
		{ "java.lang.OutOfMemoryError: GC overhead limit exceeded", "heap-exhausted" },
		{ "io.netty.util.internal.OutOfDirectMemoryError: failed to allocate 16777216 byte(s) of direct memory",
		  "off-heap-pressure" },
		{ "# Native memory allocation (mmap) failed to map 65536 bytes",
		  "host-out-of-memory" },
		{ "# Cannot create worker GC thread. Out of system resources.", "thread-limit" },
	};

	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		write_scratch("line", lines[i][0]);
		cr_expect_str_eq(
			text_of(root_in("{ cat $JVM/jdk8-parallel-steady-datestamps.log line; echo; } | gcsift --json"),
				"id"),
			lines[i][1], "%s", lines[i][0]);
	}
}

Test(out_of_memory, a_heap_that_the_system_will_not_commit_is_no_healthy_run)
{
	json_t *root = root_in(
		"{ cat $JVM/jdk21-zgc-gen-steady-gcstar.log; "
		"echo '[9.000s][error][gc] Failed to commit memory (Not enough space)'; } | gcsift --json");

	cr_expect_str_eq(text_of(root, "id"), "host-out-of-memory");
}
