/* Finds the rows of digits or numbers in text that was pasted from source code or saved from a
 * spreadsheet. */
#ifndef FORMATS_TEXT_DIGIT_ROWS_H
#define FORMATS_TEXT_DIGIT_ROWS_H

#include "input.h"

enum {
    FP_DIGIT_FLOOR = '0',
    FP_DIGIT_WALL = '1',
    FP_DIGIT_UNIT = '5',
    FP_DIGIT_PATH = '7',
    FP_DIGIT_GOAL = '9'
};

typedef struct fp_digit_rows {
    /* One of these, row after row. */
    uint8_t *digits;
    uint32_t *numbers; /* where each begins in the source's bytes */
    uint32_t *lines;   /* on which each row begins */
    int32_t width, height;
    bool is_bare;                  /* no brackets */
    int32_t width_seen, rows_seen; /* how far it got; after running out of memory, INT32_MAX rows */
} fp_digit_rows;

/* Takes each digit as a cell. `message` is used as by fp_level_load. */
bool fp_digit_rows_read(const fp_input *source, fp_digit_rows *rows, fp_message *message);

/* Takes each number, which may have a sign and a fraction, as a cell. */
bool fp_number_rows_read(const fp_input *source, fp_digit_rows *rows, fp_message *message);

void fp_digit_rows_free(fp_digit_rows *rows);

#endif
