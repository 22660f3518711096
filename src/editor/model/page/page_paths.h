/* The folders of a page are its own business: the user knows files by their names alone. */
#ifndef MODEL_PAGE_PATHS_H
#define MODEL_PAGE_PATHS_H

#include "state/state.h"

bool is_given_file(const page_host *page, const char *path);

/* Takes the folders out of whatever the editor is saying, and lists each recent name once. */
void hide_page_folders(editor *ed);

/* A recovery copy names a linked map by its place in the page. This gives `recovered` the name that
 * the user's own file has for it. Does nothing on the desktop. */
void recall_source_name(const editor *ed, fp_level *recovered, const char *origin);

#endif
