/* Attributes and custom properties of a TMX map, in which any text stays text. */
#ifndef FORMATS_TILED_EXPORT_WRITER_H
#define FORMATS_TILED_EXPORT_WRITER_H

#include "tiled/layout.h"

#include <formats/saving.h>

typedef struct fp_tmx_writer {
    FILE *out;
    const fp_level *level;
    fp_tiled_layout layout;
    fp_save *save;
    size_t objects; /* written so far, which is also the last one's id */
    bool has_respelt_route;
} fp_tmx_writer;

bool fp_xml_can_hold(const char *text);

void fp_tmx_attribute(const fp_tmx_writer *writer, const char *name, const char *text);
void fp_tmx_property(fp_tmx_writer *writer, const char *name, const char *type, const char *value);
void fp_tmx_number(fp_tmx_writer *writer, const char *name, const char *type, double value);

#endif
