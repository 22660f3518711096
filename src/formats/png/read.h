/* Reads a black-and-white picture as a map. */
#ifndef FORMATS_PNG_READ_H
#define FORMATS_PNG_READ_H

#include "import/builder.h"

fp_import_fn fp_import_png;

/* Which kinds of pixel a picture has besides opaque black and white. */
typedef struct fp_png_survey {
    int32_t width, height;
    bool has_greys, has_transparency;
} fp_png_survey;

/* False if it cannot be read as a map. */
bool fp_survey_png(const fp_source *source, fp_png_survey *survey);

#endif
