/* A search as a trace for the Posthoc viewer. */
#ifndef FORMATS_TRACE_H
#define FORMATS_TRACE_H

#include <formats/saving.h>

/* The viewer opens no other name, and no level is saved under it. */
#define FP_TRACE_EXTENSION ".trace.json"

/* How each of ours begins. */
#define FP_TRACE_OPENING "{\n  \"version\": \"1.4.0\",\n"

/* Runs the query and saves its events. On success `message` is empty or warns of a huge trace. */
bool fp_trace_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message);

#endif
