/* What comes into the page and what outlasts it: files, links, and the browser's storage. */
#ifndef WEB_SESSION_H
#define WEB_SESSION_H

#include "page.h"

/* Opens the link, or else the file, or else a sample. Either may be empty. */
EXPORTED void page_start(page *self, const char *fragment, const char *file);

EXPORTED void page_follow_link(page *self, const char *fragment);

/* See receive_files and receive_source. */
EXPORTED void page_receive(page *self, const char *folder, const char *names, bool for_source);

/* Writes the preferences and the recovery copy now, as the page may be about to end. */
EXPORTED void page_keep_work(page *self);

/* Why the browser keeps nothing; empty once it does. */
EXPORTED void page_report_storage(page *self, const char *problem);

EXPORTED void page_alert(page *self, const char *title, const char *text);
EXPORTED void page_complain(page *self, const char *text);

#endif
