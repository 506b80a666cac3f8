/* Whether the absence of a finding means anything: what a log must give for its rule to hold. */
#ifndef GCSIFT_FINDINGS_VISIBILITY_H
#define GCSIFT_FINDINGS_VISIBILITY_H

#include "findings/findings.h"

/* `earlier` is of the run that had the finding. */
bool log_can_show(const struct run *run, const struct diagnosis *diagnosis,
		  const struct diagnosis *earlier, enum finding_id id);

#endif
