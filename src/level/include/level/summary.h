/* Explanations, shapes and headings in words. */
#ifndef LEVEL_SUMMARY_H
#define LEVEL_SUMMARY_H

#include <footpath/level.h>

/* One sentence, in the words of files and the command line, such as disc1. */
fp_message fp_summary(const fp_level *level, const fp_route *route,
                      const fp_explanation *explanation);

/* The same in everyday words, for the editor. */
fp_message fp_plain_summary(const fp_level *level, const fp_route *route,
                            const fp_explanation *explanation);

/* "one cell", "2×2 cells", "a round unit 3 hexes across". */
fp_message fp_plain_shape(const fp_level *level, size_t unit);

/* Where a heading points on the screen: "right", "down and left". */
const char *fp_heading_name(fp_grid grid, int32_t heading);

#endif
