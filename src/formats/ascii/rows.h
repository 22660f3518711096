/* Finds the rows of an ASCII map in a text, as it was typed, pasted from source code or saved from
 * a spreadsheet. */
#ifndef FORMATS_ASCII_ROWS_H
#define FORMATS_ASCII_ROWS_H

#include "common/text.h"

typedef struct fp_ascii_row {
    const char *text;
    size_t length, line;
} fp_ascii_row;

typedef struct fp_ascii_rows {
    fp_ascii_row *items; /* the caller frees them, after an error too */
    size_t count;
    size_t width;
    char separator;      /* between cells; a quote if each is in quotes; or 0 */
    size_t skipped_line; /* the first blank one among the rows that may have been floor, or 0 */
    size_t padded_line;  /* the first that is short and is taken to end in spaces, or 0 */
} fp_ascii_rows;

bool fp_ascii_find_rows(fp_text *text, fp_ascii_rows *rows);

/* Takes the next cell off the row: its bytes in UTF-8, the first lowest. A space past the end. */
uint32_t fp_ascii_next_cell(fp_ascii_row *row, char separator);

#endif
