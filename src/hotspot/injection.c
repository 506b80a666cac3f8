#include "hotspot/injection.h"

#include "base/strbuf.h"
#include "hotspot/collector.h"

char *injected_logging(const char *folder, enum log_format format)
{
	struct strbuf options = { 0 };

	/* Later JDKs would warn of -Xloggc on standard output, which a script may read. */
	if (format == FORMAT_UNKNOWN)
		strbuf_addf(&options, IGNORE_UNKNOWN_OPTIONS " -Xlog:gc=error ");
	if (format != FORMAT_LEGACY)
		strbuf_addf(
			&options,
			"-Xlog:gc*,gc+age=trace:file=%s/%%p.log:time,uptime,level,tags:filecount=0 ",
			folder);
	if (format != FORMAT_UNIFIED)
		strbuf_addf(
			&options,
			"-Xloggc:%s/%%p.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps -XX:+PrintTenuringDistribution -XX:-UseGCLogFileRotation ",
			folder);
	/* No unified log lists the flags. The counters do, but by default only 1 KB of them. */
	strbuf_addf(
		&options,
		"-XX:+UsePerfData -XX:PerfDataSaveFile=%s/%%p.perf -XX:PerfMaxStringConstLength=32k -XX:PerfDataMemorySize=256k -XX:-HeapDumpOnOutOfMemoryError",
		folder);
	return options.text;
}

/* A text follows the NUL of its name at once. */
char *saved_counter(struct span counters, const char *name)
{
	size_t size = strlen(name) + 1;
	const char *at = memmem(counters.at, span_length(counters), name, size);

	return at ? xstrndup(at + size, strnlen(at + size, (size_t)(counters.end - at) - size))
		  : NULL;
}

void inject_collector(struct jvm_flags *flags, const struct run *run, enum collector collector)
{
	static const char *const companions[] = { "UseParallelOldGC", "UseParNewGC" };

	jvm_flags_addf(flags, "-XX:-%s", collector_flag(run->collector));
	for (size_t i = 0; i < COUNT_OF(companions); i++)
		if (jvm_flag_number(&run->flags, companions[i]) == 1)
			jvm_flags_addf(flags, "-XX:-%s", companions[i]);
	jvm_flags_addf(flags, "-XX:+%s", collector_flag(collector));
	if (trait_holds(TRAIT_OPTIONAL_Z_GENERATIONS, collector, run->jdk))
		jvm_flags_add(flags, "-XX:+ZGenerational");
}
