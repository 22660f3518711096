/* What bidirectional A*, Theta* and jump point search add to a recording, and its sentences: where
 * the two searches met, which slides a step tested, and which lines it scanned. */
#ifndef MODEL_VARIANTS_H
#define MODEL_VARIANTS_H

#include "search/recording.h"

#include <footpath/level.h>

enum { MOST_SCANS = 600 };

/* Writes the lines that a step scanned, and returns how many. None unless the search jumps. */
size_t lines_scanned(const search_recording *recording, uint32_t step, fp_scan scans[MOST_SCANS]);

/* The best path that had been found by a step, or NULL. */
const meeting_note *meeting_by(const search_recording *recording, uint32_t step);

/* The state that the pose of a step had in the other search. Unseen unless there are two. */
fp_node_state state_in_other_half(const search_recording *recording, uint32_t step);

/* "the start" or "the goal". */
const char *half_origin(const search_recording *half);

/* The best path so far, and why the searches go on. Empty until they have met. */
fp_message meeting_status(const search_recording *recording, uint32_t step);

/* Each adds its sentences, if the search is of that kind. */
void tell_first_meeting(fp_message *story, const search_recording *recording);
void tell_slides(fp_message *story, const search_recording *recording, uint32_t step);
void tell_scans(fp_message *story, const search_recording *recording, uint32_t step);

enum { MOST_SLIDE_TESTS = 8 };

/* The slides of one step, from the parent of the pose that it took to that pose's neighbours. */
typedef struct slide_tests {
    fp_pose from;
    fp_pose ends[MOST_SLIDE_TESTS];
    fp_slide_test outcomes[MOST_SLIDE_TESTS];
    size_t count, taken;
} slide_tests;

slide_tests slides_tested(const search_recording *recording, uint32_t step);

#endif
