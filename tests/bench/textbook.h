/* A* as a textbook has it, for a one-cell unit: doubles, and an indexed binary heap. */
#ifndef BENCH_TEXTBOOK_H
#define BENCH_TEXTBOOK_H

#include <footpath/footpath.h>

typedef struct textbook textbook;

/* Squares have 8 moves and no cut corners; hexes are even-q. No cost is below 1. */
textbook *textbook_create(const fp_map *map, const double costs[FP_KINDS]);
void textbook_destroy(textbook *search);

/* 0 if there is no path. */
double textbook_solve(textbook *search, fp_cell start, fp_cell goal);

#endif
