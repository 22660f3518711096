/* The rows of an ASCII map in source code: a string a line, or a list of characters a line. */
#ifndef FORMATS_ASCII_QUOTES_H
#define FORMATS_ASCII_QUOTES_H

#include "ascii/rows.h"

/* If two or more lines have text in quotes, that text is the rows and the rest is code. A list of
 * characters keeps its quotes, and sets the separator. Refuses a second array. */
bool fp_ascii_unquote(fp_text *text, fp_ascii_rows *rows, bool *is_quoted);

#endif
