/* What the parts of the window share. */
#ifndef VIEW_APP_STATE_H
#define VIEW_APP_STATE_H

#include "edits/legend.h"
#include "layers/color_cache.h"

typedef struct sample {
    fp_filepath path;
    fp_level *level;
    fp_message description;
} sample;

enum { MAX_SAMPLES = 64 };

/* In a compact layout, the one panel that is open: the level's, or the chosen tab's. */
typedef enum sheet_kind { SHEET_NONE, SHEET_LEVEL, SHEET_TAB } sheet_kind;

/* What has been entered in a dialog that acts only when it is confirmed. */
typedef struct dialog_form {
    intent wanted;
    fp_cell side;
    picture_options picture;
    int32_t leftover; /* the chosen row of the left-over work */
} dialog_form;

typedef struct app app;

struct app {
    const editor *ed;
    editor *model; /* the same editor, writable; only for passing to the model's functions */
    ui gui;
    theme themes[2];
    color_cache caches[MAX_PANES];
    int width, height;
    double density;
    bool compact; /* the window has no room for a panel on each side of the map */
    sheet_kind sheet;

    rect panes[MAX_PANES]; /* in pixels; a pane's is its map's part, without the rulers */
    size_t held_pane;
    bool incomplete;       /* some cells are still to be coloured, so another frame is needed */
    bool has_pointed_pose; /* the pointer is on a row of the open list */
    fp_pose pointed_pose;
    legend_entry pointed_entry; /* the row of the legend that the pointer is on */
    size_t open_layer;          /* of the legend, counted from 1 at the top; 0 for none */
    size_t shown_route;         /* this and the next three: the row that a list last scrolled to */
    size_t shown_paint;
    size_t shown_unit;
    size_t shown_member;
    size_t list; /* which the Watch tab shows: open, closed or the code */
    size_t open_menu;
    fp_cell shape_cursor;
    int32_t shape_radius;
    bool shape_adds;

    uint64_t dialog_serial;
    dialog_form form;
    int form_height; /* the most that the dialog's rows have needed */
    bool entered_folder;
    sample samples[MAX_SAMPLES];
    size_t sample_count;
};

static inline const theme *app_theme(const app *program) {
    return &program->themes[program->ed->prefs.light_theme];
}

#endif
