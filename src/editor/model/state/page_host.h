/* What a web page has in place of a disk and a desktop. */
#ifndef MODEL_PAGE_HOST_H
#define MODEL_PAGE_HOST_H

#include <formats/file_list.h>
#include <platform/paths.h>

#include <stdint.h>

struct editor;

typedef struct page_host {
    void (*pick_files)(bool for_source);
    void (*download)(const char *path);
    void (*share)(const char *fragment); /* puts it in the address, and copies that */
    void (*show_notices)(void);
    void (*find_leftovers)(void); /* reads the browser's storage, and later calls show_leftovers */
    /* After `path` has failed to open: see ask_for_unopened in files/uploads.h. */
    bool (*ask_for_files)(struct editor *ed, const char *path, const fp_file_list *files,
                          const char *cause);
    const char *levels_folder;  /* a folder in it for each map; both end in a slash */
    const char *exports_folder; /* emptied by each download */
    int32_t largest_side;       /* of the largest square map that the page has memory for */
} page_host;

/* The files that the user has been asked for. Names have slashes between them. */
typedef struct page_uploads {
    fp_path unopened, missing; /* a map that could not open, and what it lacks */
    fp_path told;              /* what the open map was last seen to lack */
} page_uploads;

#endif
