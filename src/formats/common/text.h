/* What the readers of text formats share: the encoding, lines, and errors that name a line. */
#ifndef FORMATS_COMMON_TEXT_H
#define FORMATS_COMMON_TEXT_H

#include "common/source.h"

#include <platform/compiler.h>

typedef struct fp_text {
    const char *path;
    const char *next, *end; /* what is still unread; *end is NUL */
    const char *line;       /* the line read last, without its ending */
    size_t length;
    size_t number; /* of that line, from 1 */
    fp_message *message;
} fp_text;

/* Steps over a byte-order mark. Refuses what cannot be text. */
bool fp_text_open(const fp_source *source, fp_text *text, fp_message *message);

/* A line ends in LF, CRLF or CR. False at the end of the text. */
bool fp_text_next_line(fp_text *text);

/* The next line that is not blank, less the spaces and tabs round it. */
bool fp_text_next_filled_line(fp_text *text);

/* Fails with the path and the line's number before the cause. */
FP_PRINTF(2, 3)
bool fp_text_fail(const fp_text *text, const char *format, ...);

#endif
