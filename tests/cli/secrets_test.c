#include "support/shell.h"

#define GIVEN \
	"'-Xmx96m -Ddb.password=hunter1 -javaagent:a.jar=key=hunter2 -XX:OnError=\"java -XX:Hunter=3\"'"

/* The header and the echo of an OnOutOfMemoryError command are as JDK 8 prints them. */
static void write_logs(void)
{
	shell_ok(
		"cp $JVM/jdk8-serial-leak-datestamps.log clean.log;"
		" sed -e 's/-XX:+PrintGC /-XX:OnOutOfMemoryError=curl -u ops:hunter4 -XX:+UseHunter x &/'"
		" -e '5i Picked up JAVA_TOOL_OPTIONS: -XX:AbortVMOnException=java.lang.OutOfMemoryError -Dkey=hunter5'"
		" -e '$a [Odd 9K->1K(9K), 0.1 secs]#   Executing /bin/sh -c \"curl -u ops:hunter4\"'"
		" -e '$a java.lang.OutOfMemoryError: Java heap space in java -Dkey=hunter6' clean.log > gc.log");
}

Test(secrets, reach_no_output_and_no_database)
{
	write_logs();
	cr_expect_str_eq(
		shell_ok("mkdir out; cd out; g() { gcsift \"$@\" --jvm-flags " GIVEN "; };"
			 " { g ../gc.log && g --json ../gc.log && g advise --json ../gc.log &&"
			 " g report -o report.html ../gc.log && g ingest --db h.db ../gc.log &&"
			 " g export --format openmetrics ../gc.log &&"
			 " gcsift compare --json ../clean.log ../gc.log &&"
			 " gcsift whatif --json --try " GIVEN
			 " ../gc.log; } > all.txt 2>&1 || exit;"
			 " grep -q 'Odd 9K' all.txt && ! grep -rlai hunter ."),
		"");
}

Test(secrets, the_other_flags_of_the_header_remain)
{
	write_logs();
	cr_expect(json_equal(
		json_object_get(run_of(shell_json("gcsift --json gc.log"), 0), "jvm_flags"),
		json_object_get(run_of(shell_json("gcsift --json clean.log"), 0), "jvm_flags")));
}

Test(secrets, errors_do_not_repeat_them)
{
	static const char *const tries[] = { "-Xmn32m --password hunter2", "-XX:NewRatio=hunter2",
					     "-Xmnhunter2", "-Dkey=hunter2" };

	for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
		struct outcome got = shell(
			"gcsift whatif --try '%s' $JVM/jdk8-serial-leak-datestamps.log", tries[i]);

		cr_expect(got.status == 2, "%s", tries[i]);
		expect_lacks(got.err, "hunter");
	}
	expect_lacks(shell("gcsift --jvm-flag=-Dkey=hunter2 --jvm-flagz=-Dkey=hunter2 gc.log").err,
		     "hunter");
}
