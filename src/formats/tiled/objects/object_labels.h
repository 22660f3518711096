/* A layer of objects as labelled cells. */
#ifndef FORMATS_TILED_OBJECTS_OBJECT_LABELS_H
#define FORMATS_TILED_OBJECTS_OBJECT_LABELS_H

#include "tiled/import/art.h"
#include "tiled/objects/cover.h"

/* An object's label is its tile's global id, or else its class, its name or "object". */
void fp_tiled_import_objects(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                             fp_tiled_cover *cover);

#endif
