/* In a page, a file is written in memory and then handed to the browser. */
#ifndef MODEL_DOWNLOADS_H
#define MODEL_DOWNLOADS_H

#include "state/state.h"

/* Asks nothing, since a download replaces none of the user's files. */
void start_download(editor *ed, const char *name);

/* Once the file is written. */
void finish_download(editor *ed, const char *path);

#endif
