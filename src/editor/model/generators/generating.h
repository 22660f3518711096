/* Trying a generator on the open level. */
#ifndef MODEL_GENERATING_H
#define MODEL_GENERATING_H

#include "state/state.h"

/* Shows the generator's map as an open edit, which closing the dialog rolls back. */
void preview_generated(editor *ed, generation wanted);

#endif
