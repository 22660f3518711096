/* A search as a trace for the Posthoc viewer, or as a table for a spreadsheet with a row for each
 * expansion. */
#ifndef FORMATS_TRACE_H
#define FORMATS_TRACE_H

#include <formats/saving.h>

/* The viewer opens no other name, and no level is saved under it. */
#define FP_TRACE_EXTENSION ".trace.json"

/* How each trace of ours begins. */
#define FP_TRACE_OPENING "{\n  \"version\": \"1.4.0\",\n"

/* Runs the query and saves its events. On success `message` is empty or warns of a huge trace. */
bool fp_trace_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message);

#define FP_STEPS_EXTENSION ".csv"
#define FP_PLAN_EXTENSION ".txt"
#define FP_PLAN_OPENING "0:("

/* How each table of ours begins. */
#define FP_STEPS_OPENING "step,x,y,heading,g,h,f,parent_x,parent_y,"

/* Runs the query and saves its steps. On success `message` is empty or warns of a huge table. */
bool fp_steps_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message);

#endif
