/* What each answer to a prompt does. */
#ifndef MODEL_ANSWERS_H
#define MODEL_ANSWERS_H

#include "state/state.h"

void answer_prompt(editor *ed, answer given);

#endif
