/* A worksheet's map: its rulers, cells with room to write in, and on the answer every number. */
#ifndef VIEW_SHEET_MAP_H
#define VIEW_SHEET_MAP_H

#include "export/picture_job.h"
#include "layers/figures.h"
#include "update/update.h"

enum { PAPER = 0xFFFFFF, INK = 0x000000 };

typedef struct sheet {
    const fp_level *level;
    const search_recording *recording;
    const fp_route *route;
    size_t unit;
    uint32_t steps; /* that the answer shows */
    bool cut_short; /* the search goes on after them */
    bool has_answers;
    const terrain_key *key;
} sheet;

/* A sign such as "→". */
const char *heading_sign(fp_grid grid, int32_t heading);

/* With its rulers, in distances between neighbouring cells. */
point sheet_map_extent(const fp_map *map);

void draw_sheet_map(ui *gui, const sheet *page, rect area);
void draw_key_swatch(ui *gui, const sheet *page, rect area, const key_entry *entry);

#endif
