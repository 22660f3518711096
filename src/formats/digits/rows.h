/* Finds the rows of digits in text that was pasted from source code or saved from a spreadsheet. */
#ifndef FORMATS_DIGITS_ROWS_H
#define FORMATS_DIGITS_ROWS_H

#include "common/source.h"

enum {
    FP_DIGIT_FLOOR = '0',
    FP_DIGIT_WALL = '1',
    FP_DIGIT_UNIT = '5',
    FP_DIGIT_PATH = '7',
    FP_DIGIT_GOAL = '9'
};

typedef struct fp_digit_rows {
    uint8_t *digits; /* row after row, each one of the five above; the caller frees them */
    int32_t width, height;
} fp_digit_rows;

bool fp_digit_rows_read(const fp_source *source, fp_digit_rows *rows, fp_message *message);

#endif
