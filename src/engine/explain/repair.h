/* The cells which, made floor, open a path. */
#ifndef ENGINE_EXPLAIN_REPAIR_H
#define ENGINE_EXPLAIN_REPAIR_H

#include "explain/progress.h"

/* Fills in the explanation's `repairable` and `clear`. */
fp_error fp_repair(const fp_unit *unit, const fp_query *query, progress *work,
                   fp_explanation *explanation);

#endif
