#include "document/change_log.h"

static changes merged(changes a, changes b) {
    return (changes){box_union(a.cells, b.cells), a.settings || b.settings,
                     a.whole_map || b.whole_map};
}

static size_t slot_of(const change_log *log, size_t index) {
    return (log->first + index) % LOG_BATCHES;
}

static void begin_batch(change_log *log) {
    if (log->count == LOG_BATCHES) {
        changes *second = &log->batches[slot_of(log, 1)].changed;
        *second = merged(*second, log->batches[log->first].changed);
        log->first = slot_of(log, 1);
        log->count--;
    }
    log->batches[slot_of(log, log->count++)].changed = (changes){.cells = no_cells()};
    log->batch_is_open = true;
}

void change_log_add(change_log *log, uint64_t revision, changes change) {
    if (!log->batch_is_open) {
        begin_batch(log);
    }
    change_batch *batch = &log->batches[slot_of(log, log->count - 1)];
    *batch = (change_batch){merged(batch->changed, change), revision};
}

void change_log_end_batch(change_log *log) {
    log->batch_is_open = false;
}

changes change_log_since(const change_log *log, uint64_t revision) {
    changes all = {.cells = no_cells()};
    for (size_t i = log->count;
         i-- > 0 && log->batches[slot_of(log, i)].last_revision > revision;) {
        all = merged(all, log->batches[slot_of(log, i)].changed);
    }
    return all;
}
