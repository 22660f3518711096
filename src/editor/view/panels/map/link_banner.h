/* A strip above the map, for as long as a linked level's source is missing, broken or too small. */
#ifndef VIEW_LINK_BANNER_H
#define VIEW_LINK_BANNER_H

#include "app_state.h"

void run_link_banner(app *program, rect *area);
fp_message without_path(const imported_map *map);

#endif
