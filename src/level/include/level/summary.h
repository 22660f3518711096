/* An explanation as one plain sentence, the same in the terminal and in the window. */
#ifndef LEVEL_SUMMARY_H
#define LEVEL_SUMMARY_H

#include <footpath/level.h>

fp_message fp_summary(const fp_level *level, const fp_route *route,
                      const fp_explanation *explanation);

#endif
