/* Controls that several parts of the window use. */
#ifndef VIEW_CONTROLS_H
#define VIEW_CONTROLS_H

#include "app_state.h"
#include "commands.h"

/* Narrows the area to the scrolling view, and returns the room for its content. */
rect begin_panel(app *program, const char *name, rect *area);

/* Draws a section's heading, and returns its row for any buttons at the right. */
rect heading(app *program, rect *area, const char *title);

/* Whether to lay out the feature's rows. While they are out of sight, a row that asks for them is
 * cut off the area in their place. */
bool feature_rows(app *program, rect *area, feature which);

/* Cuts a row, writes its label, and returns the rest. */
rect labelled_row(app *program, rect *area, const char *label, int label_width);

/* Advice in words that suit the layout and, on a touch screen, fingers. Of clauses with " · "
 * between them, those about the mouse or keys are then left out. */
fp_message reworded(const app *program, const char *usual);

void command_tip(app *program, rect area, const command *chosen);
void command_button(app *program, rect area, const char *label, const char *name, ui_look look);
void command_icon(app *program, rect area, const char *icon, const char *name, ui_look look);

/* The room for this many buttons at the right of a heading's row; column_of divides it. */
rect heading_buttons(rect row, size_t count);

/* labelled_row, with a tooltip on the label and the rest. */
rect explained_row(app *program, rect *area, const char *label, int label_width, const char *tip);

/* Paragraphs in a box, cut off the top of the area. */
void text_box(app *program, rect *area, const fp_message *texts, const rgb *inks, size_t count,
              int least_lines);

/* A list that shows at most `most_rows`. It scrolls to the chosen row when that differs from
 * `*shown`. Returns the area for its rows; pass that and `view` to end_list. */
rect begin_list(app *program, rect *area, const char *name, size_t count, int32_t most_rows,
                size_t chosen, size_t *shown, rect *view);
void end_list(app *program, const char *name, rect view, rect rows, size_t count);

/* "2 × 2", or "7 hexes, turns". */
short_text unit_size_text(const fp_level *level, size_t unit);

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
