/* The whole editor as its user meets it: input events go in, and text and pixels come out. Widgets
 * are found by the text that they show. */
#ifndef TESTS_USER_H
#define TESTS_USER_H

#include "app.h"
#include "dialogs/frame.h"
#include "scratch.h"

typedef struct user {
    app *program;
    surface frame;
    theme colors; /* the dark theme, read from its file */
    char *clipboard_text;
    double now;
} user;

/* With every control in sight. `state_folder` may be NULL. */
user *user_start(const char *state_folder);
user *user_start_with_clipboard(clipboard board);
void user_resize(user *at, int width, int height, double density); /* in points */
void user_stop(user *at);

/* As dropping the file on the window does. The second first writes it. */
void user_open(user *at, const char *path);
void user_open_text(user *at, const char *path, const char *text);

/* Lets all background work end, and draws the frame. */
void user_look(user *at);
void user_wait(user *at, double seconds);

void user_send(user *at, input event);
void user_key(user *at, int key, unsigned modifiers);
void user_type(user *at, const char *text);
void user_point(user *at, input_kind kind, input_button button, vertex place);
void user_click_at(user *at, vertex place);

/* The middle of the topmost text that is exactly `label`, or that with an ellipsis after it. */
vertex user_find(user *at, const char *label);
void user_click(user *at, const char *label);
void user_choose(user *at, const char *menu_title, const char *item);

/* The middle of the first text to the right of a label, in the same row, after `skipped`
 * others. */
vertex user_find_beside(user *at, const char *label, size_t skipped);

/* Replaces the text of the field there, or beside that label, and leaves it by Tab. */
void user_fill_at(user *at, vertex place, const char *text);
void user_fill(user *at, const char *label, const char *text);

/* Whether any line of text in the window has this in it. */
bool user_sees(user *at, const char *part);
bool user_last_saw(const char *part); /* in the frame that was drawn last */
#define assert_sees(at, part) assert_true(user_sees(at, part))
#define assert_does_not_see(at, part) assert_false(user_sees(at, part))

/* The same for words that may run over several lines. */
bool user_reads(user *at, const char *part);
#define assert_reads(at, part) assert_true(user_reads(at, part))

/* A place in a cell: `across` and `down` are from its centre, in cells. */
vertex user_cell(user *at, int32_t x, int32_t y, double across, double down);

/* With the left button, by way of the point half way. */
void user_drag(user *at, vertex from, vertex to);
void user_drag_cells(user *at, fp_cell from, fp_cell to);

/* How many pixels of this colour lie within `reach` of a place, once the pointer has left. */
size_t user_count_near(user *at, vertex place, int reach, rgb color);

/* These two read the frame as it was last drawn. The second gives the first text whose middle is
 * within `reach` pixels of a place, or "". */
rgb user_pixel(const user *at, vertex place);
const char *user_text_near(vertex place, double reach);

/* Of that frame too: the size of its smallest text, and a text that ends in an ellipsis for want of
 * room, or NULL. */
int user_least_text(void);
const char *user_text_cut_short(void);

const fp_level *user_level(user *at);
uint8_t user_kind(user *at, int32_t x, int32_t y);

/* Lists a test twice, with the name of a grid as its state. */
#define ON_BOTH_GRIDS(test)                                                                        \
    cmocka_unit_test_prestate(test, "square"), cmocka_unit_test_prestate(test, "hex-odd-r")

#endif
