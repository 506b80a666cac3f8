#include "base/memory.h"
#include "model/redact.h"
#include "support/shell.h"

#define HEAP "-XX:InitialHeapSize=100663296 -XX:MaxHeapSize=100663296 "

static void expect_kept(const char *text, const char *kept)
{
	cr_expect_str_eq(keep(redact_flags(text)), kept, "%s gave %s", text,
			 (char *)keep(redact_flags(text)));
	cr_expect_str_eq(keep(redact_flags(kept)), kept);
}

Test(redact, keeps_switches_numbers_fixed_words_and_gc_logging)
{
	static const char *const lines[] = {
		"-server -Xms1g -Xmx1.5g -Xss512k -Xmaxf0.6 -Xshare:off -XX:+UseG1GC -XX:-UsePerfData",
		"-XX:MaxRAMPercentage=75.0 -XX:CMSInitiatingOccupancyFraction=-1 -XX:HeapBaseMinAddress=0x80000000",
		"-XX:ShenandoahGCMode=generational -XX:NativeMemoryTracking=summary",
		"-verbose:gc -Xloggc:/var/log/gc-%p.log -XX:GCLogFileSize=20M -XX:NumberOfGCLogFiles=5",
		"-Xlog:async -Xlog:gc*,safepoint:file=gc.log:time,uptime '-Xloggc:my logs/gc.log'",
	};

	for (size_t i = 0; i < COUNT_OF(lines); i++)
		expect_kept(lines[i], lines[i]);
	expect_kept("\"-Xmx1g\" \\\n -XX:MaxRAMPercentage=75,000000",
		    "-Xmx1g -XX:MaxRAMPercentage=75.000000");
}

Test(redact, drops_free_text_however_it_is_quoted)
{
	static const char *const secrets[] = {
		"-Dpin=1234",
		"-javaagent:a.jar=key=hunter2 -agentlib:jdwp=address=hunter2",
		"-XX:ShenandoahGCMode=hunter2 -Xshare:hunter2 -Xmnhunter2 -XX:+Use=hunter2",
		"-XX:OnError=1234 -XX:HeapDumpPath=/home/hunter2",
		"-XX:OnError=curl -u ops:hunter2 localhost",
		"-XX:OnError=\"java -Xmx32m -XX:Pin=1234 -Xloggc:hunter2 Notify\"",
		"'-Dchild=a -XX:+Hunter2 b' -Dchild=a\\ -XX:Pin=1234",
		"-Dchild=\"a \\\" -XX:Pin=1234 b\"",
		"'-Xlog:gc -Dkey=hunter2' -Xlog:class+load:hunter2.log",
		"-cp hunter2.jar Main --password hunter2",
		"-Dname=O'Brien -Dsize=5\"",
	};

	for (size_t i = 0; i < COUNT_OF(secrets); i++)
		expect_kept(keep(xasprintf("-Xms1g %s -Xmx2g -Dwho=d'Arc", secrets[i])),
			    "-Xms1g -Xmx2g");
}

/* JDK 8 prints each value as it is, without quotes. */
Test(redact, a_listed_command_lasts_until_the_names_are_in_order_again)
{
	static const char *const commands[] = {
		"-XX:OnOutOfMemoryError=kill -9 %p",
		"-XX:OnError=java -Xmx32m -XX:+UseG1GC -XX:Pin=1234 -Xloggc:hunter2 Notify",
		"-XX:OnError=java -XX:MaxHeapSize=1234 -XX:OnError=java -XX:Secret=1234",
		"-XX:OnError=java -XX:ErrorFile=x -XX:Pin=1234 a -XX:OnOutOfMemoryError=echo \"it's",
	};

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		expect_kept(keep(xasprintf(HEAP "%s -XX:+PrintGC -XX:StartFlightRecording=name=\"a "
						"-XX:+UseSerialGC",
					   commands[i])),
			    HEAP "-XX:+PrintGC -XX:+UseSerialGC");
}

Test(redact, a_quoted_line_ends_before_an_option_with_text)
{
	static const char *const cases[][2] = {
		{ "1.0: [GC 9K->1K(9K), 0.1 secs] -XX:+PrintGC", NULL },
		{ "[GC -Xmx1g -Dkey=hunter2 0.1 secs]", "[GC -Xmx1g " },
		{ "[GC # -XX:OnOutOfMemoryError=\"curl hunter2\"", "[GC # " },
		{ "[GC #   Executing /bin/sh -c \"curl hunter2\"", "[GC #   " },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		cr_expect(span_is(redact_line(span_of(cases[i][0])),
				  cases[i][1] ? cases[i][1] : cases[i][0]),
			  "%s", cases[i][0]);
}
