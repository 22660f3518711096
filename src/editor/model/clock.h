#ifndef MODEL_CLOCK_H
#define MODEL_CLOCK_H

#include <time.h>

/* Real time, for slicing and timing work. Playback and timeouts use the time given to the editor.
 */
static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
