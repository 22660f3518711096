/* An explanation as one sentence. */
#ifndef LEVEL_SUMMARY_H
#define LEVEL_SUMMARY_H

#include <footpath/level.h>

/* In the words of files and the command line, such as disc1. */
fp_message fp_summary(const fp_level *level, const fp_route *route,
                      const fp_explanation *explanation);

/* The same for someone who knows none of those. */
fp_message fp_plain_summary(const fp_level *level, const fp_route *route,
                            const fp_explanation *explanation);

#endif
