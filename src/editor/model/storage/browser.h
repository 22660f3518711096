/* The folder that the file browser shows. */
#ifndef MODEL_BROWSER_H
#define MODEL_BROWSER_H

#include <footpath/level.h>
#include <platform/paths.h>

typedef struct browser_entry {
    char *name;
    bool is_folder;
} browser_entry;

typedef struct browser {
    const char *extension; /* of the file to write; NULL when opening */
    fp_path folder;
    fp_path name;
    browser_entry *entries; /* folders first; hidden files and those of other kinds left out */
    size_t count, capacity;
    fp_message problem;
} browser;

/* False, with `problem` set and the old folder still shown, if it cannot be read. */
bool browser_enter(browser *files, const char *folder);

/* What a typed name means: it may be relative, absolute, or start with "~/". */
fp_path browser_resolve(const browser *files, const char *name);

void browser_free(browser *files);

#endif
