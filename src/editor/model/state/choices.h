/* What the user chooses without changing the level. None of it can be undone, or is saved. */
#ifndef MODEL_CHOICES_H
#define MODEL_CHOICES_H

#include "state/state.h"

void editor_choose_route(editor *ed, size_t route);
void editor_choose_unit(editor *ed, size_t unit);
void editor_choose_link(editor *ed, size_t link);
void editor_choose_pane(editor *ed, size_t pane);
void editor_choose_overlay(editor *ed, size_t index);
void editor_choose_speed(editor *ed, int32_t speed);

void editor_choose_tab(editor *ed, editor_tab tab);
void editor_toggle_layer(editor *ed, map_layer layer);
void editor_set_most_scale(editor *ed, int32_t percent);

/* The first pane searches so, whatever its route says. */
void editor_override_search(editor *ed, fp_search_settings settings);
void editor_set_pane_unit(editor *ed, size_t pane, size_t unit);

/* For overlays that have one; 0 for none. */
void editor_set_range_limit(editor *ed, double limit);

/* A pane's size in pixels. A map that was fitted stays so. */
void editor_set_viewport(editor *ed, int width, int height);

/* `centre` is in columns and rows. */
void editor_look_at(editor *ed, point centre);

/* Goes to the first route, the whole map and the end of the search. */
void editor_show_level(editor *ed);

#endif
