/* What the parts of the window share. */
#ifndef VIEW_PARTS_H
#define VIEW_PARTS_H

#include "app.h"
#include "commands.h"
#include "scene.h"

typedef struct sample {
    fp_path path;
    fp_level *level;
    fp_message description;
} sample;

enum { MAX_SAMPLES = 64, HEADING_HEIGHT = 28, CAPTION_HEIGHT = 28, LIST_ROW = 22 };

struct app {
    editor *ed;
    ui gui;
    theme themes[2];
    sheet sheets[MAX_PANES];
    int width, height;
    double density;

    rect panes[MAX_PANES]; /* in pixels */
    size_t held_pane;
    bool incomplete; /* cells are left to colour */
    bool has_link;   /* the pointer is on a row of the open list */
    fp_pose link;
    size_t shown_route; /* this and the next: what a list last scrolled to */
    uint8_t shown_paint;
    int32_t shape_radius;
    bool shape_adds;

    uint64_t dialog_serial;
    bool entered_folder;
    sample samples[MAX_SAMPLES];
    size_t sample_count;
};

static inline const theme *app_theme(const app *program) {
    return &program->themes[program->ed->prefs.light_theme];
}

void run_menu_bar(app *program, rect area);
void run_level_panel(app *program, rect area);
void run_search_panel(app *program, rect area);
void run_transport(app *program, rect area);
void run_status_line(app *program, rect area);
void run_canvas(app *program, rect area);
void run_dialog(app *program);
void run_question(app *program);

/* Sections of the search panel, cut off the top of the area. */
void run_report(app *program, rect *area);
void run_open_list(app *program, rect area);
int legend_height(const app *program);
void run_legend(app *program, rect area);

void run_shape_editor(app *program, rect area);
/* Draws within the clip, and returns the scene for more to be drawn on it. */
scene draw_pane(app *program, size_t pane, rect pixels, double deadline);
void draw_caption(app *program, size_t pane, rect area, bool marked);
void run_minimap(app *program, size_t pane, rect area);
void draw_hover_card(app *program, size_t pane, rect area);

/* A pane's search in a few words, and how it has ended or how far it is. */
fp_message search_title(editor *ed, size_t pane);
fp_message search_outcome(editor *ed, size_t pane);

extern const char *const algorithm_names[];
const char *heuristic_name(fp_heuristic heuristic, fp_grid grid);
bool uses_heuristic(const fp_query *query);

/* Controls that several parts use. */

/* Narrows the area to the scrolling view, and returns the room for its content. */
rect begin_panel(app *program, const char *name, rect *area);

/* Draws a section's heading, and returns its row for any buttons at the right. */
rect heading(app *program, rect *area, const char *title);

/* Cuts a row, writes its label, and returns the rest. */
rect labelled_row(app *program, rect *area, const char *label, int label_width);
void command_tip(app *program, rect area, const command *chosen);
void command_button(app *program, rect area, const char *label, const char *name, ui_look look);
void draw_swatch(app *program, rect area, rgb color);

/* Each is true when a new value in range has been entered; otherwise it says what is allowed. With
 * `blank` set, an empty field stands for a negative value. */
typedef struct number_range {
    double least, most;
    bool whole, blank;
} number_range;

bool number_field(app *program, const char *name, rect area, number_range range, double *value);
bool integer_field(app *program, const char *name, rect area, int32_t least, int32_t most,
                   int32_t *value);

enum { NAME_SIZE = FIELD_SIZE };
bool name_field(app *program, const char *name, rect area, const char *shown, char text[NAME_SIZE]);

/* Square or hex, and under it the layout. True if the grid was changed. */
bool grid_chooser(app *program, rect *area, fp_grid *grid);
bool moves_chooser(app *program, rect area, fp_rules *rules);
ui_item_fn unit_items;

#endif
