/* The move by which a search reached a pose, in words. */
#ifndef MODEL_MOVE_WORDS_H
#define MODEL_MOVE_WORDS_H

#include "base/wording.h"
#include "search/recording.h"

/* Such as " through a link" or " by turning left". Empty for an ordinary step, and for the start.
 */
short_text arrival_text(const search_recording *recording, const past_node *past);

#endif
