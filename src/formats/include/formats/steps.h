/* A search as a table for a spreadsheet: a row for each expansion. */
#ifndef FORMATS_STEPS_H
#define FORMATS_STEPS_H

#include <formats/saving.h>

#define FP_STEPS_EXTENSION ".csv"

/* How each of ours begins. */
#define FP_STEPS_OPENING "step,x,y,heading,g,h,f,parent_x,parent_y,"

/* Runs the query and saves its steps. On success `message` is empty or warns of a huge table. */
bool fp_steps_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message);

#endif
