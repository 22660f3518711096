/* Changes to the level's kinds of terrain. */
#ifndef MODEL_TERRAIN_H
#define MODEL_TERRAIN_H

#include "state/state.h"

void add_terrain(editor *ed);
void remove_terrain(editor *ed, uint8_t kind);
void change_terrain(editor *ed, const fp_terrain *wanted);

#endif
