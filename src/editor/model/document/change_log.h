/* What has changed in the level since some revision, for those who keep something derived from it.
 * Each reader remembers its own revision, so reading changes nothing here. */
#ifndef MODEL_CHANGE_LOG_H
#define MODEL_CHANGE_LOG_H

#include "base/cells.h"

typedef struct changes {
    cell_box cells;
    bool settings, whole_map;
} changes;

typedef struct change_batch {
    changes changed;
    uint64_t last_revision;
} change_batch;

enum { LOG_BATCHES = 1024 };

/* A ring. When it is full the oldest batches merge, so a late reader is told too much, never too
 * little. */
typedef struct change_log {
    change_batch batches[LOG_BATCHES];
    size_t first, count;
    bool batch_is_open;
} change_log;

void change_log_add(change_log *log, uint64_t revision, changes change);

/* Later changes go into a new batch. Call it before readers look. */
void change_log_end_batch(change_log *log);

changes change_log_since(const change_log *log, uint64_t revision);

#endif
