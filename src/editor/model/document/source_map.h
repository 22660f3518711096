/* The source map of the open level: as it was last read, and its art. */
#ifndef MODEL_SOURCE_MAP_H
#define MODEL_SOURCE_MAP_H

#include "document/artwork.h"

#include <formats/legend.h>
#include <formats/loading.h>

/* The art is made in the background, and what was there stays until the new is ready. */
typedef struct art_work {
    fp_task *task; /* NULL if none is running */
    const fp_import *import;
    artwork made;
} art_work;

/* What a click on a tile makes of it. */
typedef struct legend_brush {
    fp_choice choice;
    double cost;
} legend_brush;

typedef struct source_map {
    fp_import *import; /* the last that could be read; NULL if there is none */
    fp_file_list files;
    fp_filepath path, level; /* the source, and the level of its project, that were last tried */
    fp_source_state state;
    bool is_unread;    /* the last try failed before the legend */
    fp_message remark; /* why the source is not whole, or else the legend's warnings */
    /* Those warnings for the Map tab: the ones that a button can settle, and the rest. */
    fp_suggestions advice;
    fp_message other_warnings;
    uint64_t revision;  /* of the document, when the source was last applied */
    uint64_t signature; /* of the level at that time */
    artwork art;
    art_work work;
} source_map;

/* Takes the import and the files, and starts on the art. Without an import, the old one stays. */
void source_map_take(source_map *map, fp_opened *opened, fp_task_mode mode);

/* Leaves out of a warning or an error the command line's options: one that it begins with, and the
 * clause that suggests one, with all after it. */
fp_message without_options(const char *text);

/* The remark without the map's path, which the window names already. */
fp_message source_map_remark(const source_map *map);

/* Fills in `advice` and `other_warnings` from the remark. */
void source_map_advise(source_map *map, const fp_load_options *options);

/* Waits for the art until the clock passes `deadline`. True once, when it has come. */
bool source_map_collect_art(source_map *map, double deadline);

void source_map_free(source_map *map);

/* Whether there is art that fits these cells. */
bool source_map_has_art(const source_map *map, const fp_map *cells);

#endif
