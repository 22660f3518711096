/* Real time, for slicing and timing work. */
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

/* Seconds from some fixed moment. Never goes back. */
double fp_clock_seconds(void);

#endif
