/* What source code says of its array: its name and its size, and whether a second one begins. */
#ifndef FORMATS_DIGITS_ARRAYS_H
#define FORMATS_DIGITS_ARRAYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct fp_declaration {
    char name[48];         /* may be empty */
    int32_t rows, columns; /* 0 if it does not say */
    size_t line;
} fp_declaration;

/* Reads one from prose such as "int map[3][COLUMNS] =". A size that is a name is looked up in the
 * text before it, which begins at `text`. False if the prose assigns nothing. */
bool fp_read_declaration(const char *text, const char *prose, const char *end,
                         fp_declaration *declaration);

/* Where a row begins. Brackets are numbered from 1 as they open, and 0 is none. */
typedef struct fp_row_place {
    size_t bracket, outer;
    fp_declaration declaration; /* the latest */
} fp_row_place;

/* Whether the row at `next` is of the same array as the `count` before it. Rows are either the
 * lines within one bracket, or each in a bracket of its own within one more. */
bool fp_is_same_array(const fp_row_place *first, const fp_row_place *last, size_t count,
                      const fp_row_place *next);

#endif
