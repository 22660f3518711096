/* Writes a level as rows of digits. */
#ifndef FORMATS_DIGITS_MAP_H
#define FORMATS_DIGITS_MAP_H

#include "common/sink.h"
#include "common/source.h"

fp_rules fp_digit_rules(void);

/* Whether each is one of the five that a digit map has. */
bool fp_digits_are_plain(const uint8_t *digits, size_t count);

fp_write_fn fp_write_digit_map, fp_write_digit_csv;

#endif
