#include "render/html/assets.h"

#include <string.h>

static const char page_html[] = {
#include "render/html/page.html.inc"
};

static const char run_html[] = {
#include "render/html/run.html.inc"
};

static const char brief_html[] = {
#include "render/html/brief.html.inc"
};

static const char finding_html[] = {
#include "render/html/finding.html.inc"
};

static const char fleet_html[] = {
#include "render/html/fleet.html.inc"
};

static const char comparison_html[] = {
#include "render/html/comparison.html.inc"
};

static const char chart_html[] = {
#include "render/html/chart.html.inc"
};

static const char markers_html[] = {
#include "render/html/markers.html.inc"
};

static const char page_css[] = {
#include "render/html/page.css.inc"
};

static const char page_js[] = {
#include "render/html/page.js.inc"
};

static const struct asset {
	const char *name, *text;
} assets[] = {
	{ "page.html", page_html },   { "run.html", run_html },
	{ "brief.html", brief_html }, { "finding.html", finding_html },
	{ "fleet.html", fleet_html }, { "comparison.html", comparison_html },
	{ "chart.html", chart_html }, { "markers.html", markers_html },
	{ "page.css", page_css },     { "page.js", page_js },
};

const char *asset_named(const char *name)
{
	const struct asset *asset = assets;

	while (strcmp(asset->name, name) != 0)
		asset++;
	return asset->text;
}
