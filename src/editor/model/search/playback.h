/* Which step of the search is shown, and how that moves. Compared searches share it. */
#ifndef MODEL_PLAYBACK_H
#define MODEL_PLAYBACK_H

#include <footpath/footpath.h>

enum { USUAL_SPEED = 3, INSTANT_SPEED = 12 };

typedef enum watch_for { WATCH_NOTHING, WATCH_OPENED, WATCH_CLOSED } watch_for;

typedef struct playback {
    uint32_t step;
    bool at_end; /* stays at the last step, however edits change it */
    bool playing;
    double fraction; /* of a step, owed */

    bool travelling;
    double travel; /* from 0 to 1 along the path */

    watch_for picking; /* the next click chooses the cell to run to */
    watch_for awaited;
    fp_cell awaited_cell;
} playback;

/* Infinity for the last speed. */
double steps_per_second(int32_t speed);

#endif
