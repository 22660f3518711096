/* Routes and links as Tiled's objects, which move with the map when it is resized there. */
#ifndef FORMATS_TILED_EXPORT_OBJECTS_H
#define FORMATS_TILED_EXPORT_OBJECTS_H

#include "tiled/export/writer.h"

typedef struct fp_tmx_objects {
    size_t routes;  /* the first so many are all that our reader would take back */
    size_t objects; /* of those routes and the links */
} fp_tmx_objects;

fp_tmx_objects fp_tmx_count_objects(const fp_level *level);

/* False if the save is cancelled. */
bool fp_tmx_put_routes(fp_tmx_writer *writer, size_t count);

/* False when out of memory. */
bool fp_tmx_put_links(fp_tmx_writer *writer);

#endif
