/* For the formats in which a cell is a character. */
#ifndef FORMATS_IMPORT_CHARACTERS_H
#define FORMATS_IMPORT_CHARACTERS_H

#include "import/builder.h"

/* The label of a character, given as its bytes in UTF-8, the first lowest. A space is labelled
 * "space" and a comma "comma", since the legend's lists could not hold them. */
uint32_t fp_builder_character(fp_builder *builder, uint32_t character, fp_label **added);

/* Labels row `y` with a byte for each cell. */
void fp_builder_put_characters(fp_builder *builder, int32_t y, const uint8_t *row);

/* Whether an option of the legend names this label, which is then no start or goal. */
bool fp_builder_is_listed(const fp_builder *builder, const char *text);

#endif
