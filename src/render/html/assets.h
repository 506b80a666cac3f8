/* The templates, style sheet and script of this folder, embedded at build time. */
#ifndef GCSIFT_RENDER_HTML_ASSETS_H
#define GCSIFT_RENDER_HTML_ASSETS_H

/* By file name, which must be that of an asset. */
const char *asset_named(const char *name);

#endif
