/* Terrain without colour: what blocks the unit is dark, and each kind has its own pattern. */
#ifndef VIEW_PATTERNS_H
#define VIEW_PATTERNS_H

#include "export/terrain_key.h"
#include "layers/figures.h"

enum { PAPER = 0xFFFFFF, INK = 0x000000 };

/* Whether the map has more kinds than there are patterns. */
bool patterns_repeat(const terrain_key *key);

void draw_terrain(const surface *target, const grid_projection *projection, point centre,
                  const key_entry *entry);

#endif
