/* What the editor needs of the program round it, which is a desktop window or a web page. */
#ifndef MODEL_HOST_H
#define MODEL_HOST_H

#include "input.h"

#include <formats/loading.h>
#include <formats/saving.h>
#include <platform/files.h>
#include <platform/tasks.h>

#include <stdint.h>

struct editor;

/* What a web page has in place of a disk and a desktop. */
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
    fp_filepath unopened, missing; /* a map that could not open, and what it lacks */
    fp_filepath told;              /* what the open map was last seen to lack */
} page_uploads;

typedef struct host {
    const char *data_folder;
    const char *state_folder; /* NULL to remember nothing; empty if the user has none */
    clipboard board;
    fp_task_mode task_mode;
    bool shows_every_job; /* never waits for a quick one to end */
    bool (*save_picture)(void *context, const char *path, fp_save *save, fp_message *message);
    void *context;
    const page_host *page; /* NULL on the desktop */
} host;

#endif
