#include "panels/search/legend.h"

#include "analysis/overlays/overlays.h"
#include "controls.h"

enum { KEY_ROW = 20, MOST_KEYS = 12, RAMP_HEIGHT = 40 };

typedef enum key_mark { MARK_NONE, MARK_DOT, MARK_RING } key_mark;

typedef struct legend_key {
    const char *label;
    rgb color, mark_color;
    key_mark mark;
} legend_key;

static size_t list_keys(const app *program, legend_key keys[MOST_KEYS]) {
    const editor *ed = program->ed;
    const theme *colors = app_theme(program);
    const overlay *shading = overlay_at(ed->overlay);
    const search_recording *recording = editor_recording(ed, ed->active_pane);
    const bool ended = pane_moment(ed, ed->active_pane).ended;
    const fp_explanation *why = &ed->analysis.diagnosed.why;
    const bool searching = shading->follows_search;
    const struct {
        bool shown;
        legend_key key;
    } all[] = {
        {searching, {"Open", .color = colors->open}},
        {shading->value == NULL,
         {ended && why->reachable ? "It can get here" : "Closed", .color = colors->closed}},
        {searching && recording->planes > 1,
         {"Open heading", colors->open, colors->open_mark, MARK_RING}},
        {searching && recording->planes > 1,
         {"Closed heading", colors->closed, colors->closed_mark, MARK_DOT}},
        {true,
         {ended && why->reachable ? "Nearest it gets" : "Unit and its way", .color = colors->unit}},
        {searching && ended && recording->path.count > 0,
         {"Swept by the unit", .color = colors->swept}},
        {ended && why->has_gap, {"Where it sticks", colors->floor, colors->goal, MARK_RING}},
        {ended && why->clear.count > 0, {"Cell to clear", .color = colors->repair}},
        {true, {"Does not fit", colors->floor, mix(colors->floor, colors->ink, 100), MARK_DOT}},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        keys[count] = all[i].key;
        count += all[i].shown;
    }
    return count;
}

int legend_height(const app *program) {
    legend_key keys[MOST_KEYS];
    const int rows = ((int)list_keys(program, keys) + 1) / 2;
    return HEADING_HEIGHT + rows * KEY_ROW +
           (overlay_at(program->ed->overlay)->value != NULL ? RAMP_HEIGHT : 0);
}

static void draw_ramp(app *program, rect area) {
    ui *gui = &program->gui;
    ui_text(gui, cut_top(&area, LINE_HEIGHT), TEXT_SMALL, ALIGN_LEFT, gui->colors.text,
            overlay_at(program->ed->overlay)->legend);
    const color_source *source = &program->caches[program->ed->active_pane].source;
    const short_text lowest = cost_text(source->lowest);
    const short_text highest = cost_text(source->highest);
    ui_text(gui, cut_left(&area, ui_text_width(gui, TEXT_SMALL, lowest.text) + 6), TEXT_SMALL,
            ALIGN_LEFT, gui->colors.dim, lowest.text);
    ui_text(gui, cut_right(&area, ui_text_width(gui, TEXT_SMALL, highest.text) + 6), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.dim, highest.text);
    for (int x = 0; x < area.w; x++) {
        ui_fill(gui, (rect){area.x + x, area.y + 5, 1, 12},
                ramp_color(app_theme(program), (double)x / area.w));
    }
}

void run_legend(app *program, rect area) {
    ui *gui = &program->gui;
    legend_key keys[MOST_KEYS];
    const size_t count = list_keys(program, keys);
    heading(program, &area, "LEGEND");
    if (overlay_at(program->ed->overlay)->value != NULL) {
        draw_ramp(program, cut_top(&area, RAMP_HEIGHT));
    }
    for (size_t i = 0; i < count; i++) {
        rect row = column_of(nth_row(area, KEY_ROW, i / 2), i % 2, 2);
        const rect swatch = cut_left(&row, 16);
        const vertex centre = {(swatch.x + 8) * gui->scale,
                               (swatch.y + KEY_ROW / 2.0) * gui->scale};
        draw_swatch(program, swatch, keys[i].color);
        if (keys[i].mark != MARK_NONE) {
            surface_disc(&gui->target, centre, (keys[i].mark == MARK_RING ? 5 : 2.5) * gui->scale,
                         keys[i].mark_color, OPAQUE);
        }
        if (keys[i].mark == MARK_RING) {
            surface_disc(&gui->target, centre, 3 * gui->scale, keys[i].color, OPAQUE);
        }
        cut_left(&row, 6);
        ui_text(gui, row, TEXT_SMALL, ALIGN_LEFT, gui->colors.text, keys[i].label);
    }
}
