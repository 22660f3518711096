/* Scripted games with no display, one for each seed from the first. Each prints what it finds. */
#ifndef CROWD_TRIAL_H
#define CROWD_TRIAL_H

#include <footpath/grid.h>

/* True if no frame breaks a rule, and at least 95% arrive in every round. */
bool run_trial(fp_grid grid, uint64_t first_seed, uint64_t games);

/* False only when out of memory. */
bool run_bench(fp_grid grid, uint64_t first_seed, uint64_t games);

#endif
