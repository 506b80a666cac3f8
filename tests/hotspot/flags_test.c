#include "base/memory.h"
#include "hotspot/flags.h"
#include "support/shell.h"

#include <stdio.h>

static const int jdks[] = { 7, 8, 11, 17, 21, 25 };

Test(flag_table, agrees_with_what_real_jdks_did)
{
	FILE *table = fopen(SOURCE_DIR "/fixtures/advice/flags.tsv", "r");
	char line[256], *rest;
	int checked = 0;

	cr_assert(table != NULL);
	while (fgets(line, sizeof line, table)) {
		const struct flag_info *info = flag_info_of(strtok_r(line, "\t", &rest));

		/* Its row is for one value, which came later than the flag. */
		if (!info || strcmp(info->name, "ShenandoahGCMode") == 0)
			continue;
		for (size_t i = 0; i < COUNT_OF(jdks); i++, checked++) {
			const char *status = strtok_r(NULL, "\t\n", &rest);
			bool works =
				strcmp(status, "refused") != 0 && strcmp(status, "ignored") != 0;

			cr_expect(works ==
					  (info->first_jdk <= jdks[i] && jdks[i] <= info->last_jdk),
				  "%s is %s on JDK %d", info->name, status, jdks[i]);
		}
	}
	fclose(table);
	cr_expect(checked > 300);
}

Test(flag_table, an_unknown_version_gets_only_what_all_candidates_accept)
{
	struct run run = { .format = FORMAT_LEGACY,
			   .collector = COLLECTOR_CMS,
			   .jdk_at_most = INT64_MAX };

	cr_expect(!flag_is_usable(&run, "MetaspaceSize"));
	cr_expect(!flag_is_usable(&run, "PermSize"));
	cr_expect(flag_is_usable(&run, "CMSScavengeBeforeRemark"));
	run.jdk_at_least = 8;
	cr_expect(flag_is_usable(&run, "MetaspaceSize"));
	run.collector = COLLECTOR_PARALLEL;
	cr_expect(!flag_is_usable(&run, "TargetSurvivorRatio"));
}

/* As -XX:+PrintFlagsFinal shows them. */
Test(flag_table, defaults_follow_the_collector_and_the_jdk)
{
	struct run run = { .collector = COLLECTOR_G1, .jdk_at_least = 8, .jdk_at_most = INT64_MAX };

	cr_expect(flag_default(&run, "ParallelRefProcEnabled") == 0);
	cr_expect(flag_default(&run, "GCTimeRatio") == 9);
	run.jdk_at_least = 11;
	cr_expect(flag_default(&run, "ParallelRefProcEnabled") == 1);
	cr_expect(flag_default(&run, "GCTimeRatio") == 12);
	jvm_flags_add(&run.flags, "-XX:MaxGCPauseMillis=20");
	cr_expect(flag_in_effect(&run, "MaxGCPauseMillis") == 20);
	cr_expect(flag_in_effect(&run, "G1ReservePercent") == 10);
	run.collector = COLLECTOR_PARALLEL;
	cr_expect(flag_default(&run, "ParallelRefProcEnabled") == 0);
	jvm_flags_release(&run.flags);
}

Test(flag_table, later_jdks_drop_flags)
{
	struct run run = { .collector = COLLECTOR_G1,
			   .jdk_at_least = 11,
			   .jdk_at_most = INT64_MAX };

	cr_expect(flag_is_usable(&run, "InitiatingHeapOccupancyPercent"));
	cr_expect(!flag_is_usable(&run, "G1IHOP"));
	run.jdk_at_least = run.jdk_at_most = 27;
	cr_expect(!flag_is_usable(&run, "ParallelRefProcEnabled"));
	cr_expect(!flag_is_usable(&run, "MaxRAM"));
	run.jdk_at_least = run.jdk_at_most = 28;
	cr_expect(!flag_is_usable(&run, "InitiatingHeapOccupancyPercent"));
	jvm_flags_add(&run.flags, "-XX:G1IHOP=30");
	cr_expect(flag_in_effect(&run, "InitiatingHeapOccupancyPercent") == 30);
	jvm_flags_release(&run.flags);
}

Test(flag_table, shenandoah_sizes_its_young_generation_only_where_it_has_one)
{
	struct run run = { .collector = COLLECTOR_SHENANDOAH,
			   .jdk_at_least = 25,
			   .jdk_at_most = 25 };

	cr_expect(!flag_is_usable(&run, "MaxNewSize"));
	run.facts[FACT_GENERATIONAL] = 1;
	cr_expect(flag_is_usable(&run, "MaxNewSize"));
}
