/* Holds the legend's options against a map, so that a slip in one does not pass in silence. */
#ifndef FORMATS_LEGEND_VALIDATE_H
#define FORMATS_LEGEND_VALIDATE_H

#include <formats/import.h>

/* Sets the message to an error, or adds warnings to it. */
bool fp_legend_validate(const fp_import *import, const fp_load_options *options,
                        fp_message *message);

#endif
