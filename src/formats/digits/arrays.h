/* What source code says of its array: its name and its size, and whether a second one begins. */
#ifndef FORMATS_DIGITS_ARRAYS_H
#define FORMATS_DIGITS_ARRAYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct fp_declaration {
    char name[48];        /* may be empty */
    const char *sizes[2]; /* within the brackets of its rows and its columns, or both NULL */
    size_t line;
} fp_declaration;

/* Reads one that ends in the prose from `prose` to `end`, such as "int map[3][COLUMNS] =". It may
 * begin earlier in `text`. False if the prose assigns nothing. */
bool fp_read_declaration(const char *text, const char *prose, const char *end,
                         fp_declaration *declaration);

/* One of its sizes; 0 if that is not known. A name is looked up in the text before it. */
int32_t fp_declared_size(const char *text, const char *size);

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
