#include "report/html/comparison_page.h"

int comparison_page_write(const struct comparison *comparison, const char *path, struct error *err)
{
	(void)comparison, (void)path;
	return error_set(err, "compare -o is not built yet");
}
