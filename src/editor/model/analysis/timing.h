/* Timing compared searches well enough to show the result. */
#ifndef MODEL_TIMING_H
#define MODEL_TIMING_H

#include "base/worker.h"

/* A job of the analysis. A search whose runs disagree, or that is too long to repeat, gets no time.
 */
void find_times(worker *self, void *data);

#endif
