/* The game in a window. */
#ifndef CROWD_WINDOW_H
#define CROWD_WINDOW_H

#include <footpath/grid.h>

/* Plays until the window is closed. False, after a message, if it cannot. */
bool run_window(fp_grid grid, uint64_t seed, bool scripted);

#endif
