/* Opening a file with all that lies behind its level: the import, its art, and the files read. */
#ifndef FORMATS_OPENING_H
#define FORMATS_OPENING_H

#include <formats/file_list.h>
#include <formats/import.h>

/* All zeros opens a file as fp_level_load does. */
typedef struct fp_open_request {
    fp_load_options options;
    bool wants_art;
    bool survives_source;     /* a linked level opens whatever has become of its source */
    fp_progress_fn *progress; /* may be NULL; returns false to cancel */
    void *context;
} fp_open_request;

typedef enum fp_link_state {
    FP_LINK_NONE, /* the level has cells of its own */
    FP_LINK_WHOLE,
    /* The rest come only with `survives_source`. Every route lies on the map all the same. */
    FP_LINK_SHRUNK,  /* the map is padded with wall */
    FP_LINK_MISSING, /* the map is a stand-in, all wall */
    FP_LINK_BROKEN   /* the same; the source, or the legend, has an error */
} fp_link_state;

/* Take what you want to keep, set it to zero here, and free the rest. */
typedef struct fp_opened {
    fp_level *level;
    /* NULL for a level with cells of its own. It is there even if only the legend has failed, so
     * that another can be tried. */
    fp_import *import;
    /* The map and what it names, but not the level file that links to it. After a failure, those
     * that were reached. Images are listed only with `wants_art`. */
    fp_file_list files;
    fp_link_state link;
} fp_opened;

/* `message` is set as by fp_level_load; for a link that is not whole, it says why. Free `opened`
 * after a failure too. */
bool fp_open(const char *path, const fp_open_request *request, fp_opened *opened,
             fp_message *message);

/* Gives a level with cells of its own an import too: one layer, labelled by its characters. */
bool fp_open_import(const char *path, fp_opened *opened, fp_message *message);

void fp_opened_free(fp_opened *opened);

#endif
