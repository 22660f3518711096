/* An LDtk project, and the one level of it that is being read. */
#ifndef FORMATS_LDTK_PROJECT_H
#define FORMATS_LDTK_PROJECT_H

#include "import/builder.h"

typedef struct fp_ldtk_project {
    fp_builder *builder;
    json_t *root;
    json_t *level;    /* a part of `root`, or else of `external` */
    json_t *external; /* the level's own file, if it has one */
    json_t *by_uid;   /* the definitions of layers and tilesets */
} fp_ldtk_project;

/* Finds the level that the options ask for. Close the project after an error too. */
bool fp_ldtk_open(fp_ldtk_project *project, fp_builder *builder);
void fp_ldtk_close(fp_ldtk_project *project);

/* The definition of the layer or tileset whose uid the object has under `key`, or NULL. */
const json_t *fp_ldtk_definition(const fp_ldtk_project *project, const json_t *object,
                                 const char *key);

/* Empty if the member is absent or no text. */
const char *fp_ldtk_text(const json_t *object, const char *key);

/* A member, or an item of a member that is a list. 0 if it is absent or no number; at most 2^30 in
 * size. */
double fp_ldtk_number(const json_t *object, const char *key);
double fp_ldtk_item(const json_t *object, const char *key, size_t index);

/* What the layer's definition says of this value of its IntGrid, or NULL. */
const json_t *fp_ldtk_value(const fp_ldtk_project *project, const json_t *layer, json_int_t value);

#endif
