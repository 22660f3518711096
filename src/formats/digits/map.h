/* Reads and writes a level as rows of digits. */
#ifndef FORMATS_DIGITS_MAP_H
#define FORMATS_DIGITS_MAP_H

#include "common/inventory.h"
#include "common/sink.h"
#include "common/source.h"

fp_read_fn fp_read_digit_map;
fp_write_fn fp_write_digit_map, fp_write_digit_csv;
fp_inventory_fn fp_inventory_digit_map;

#endif
