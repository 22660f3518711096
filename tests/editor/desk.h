/* The editor's model under a pretend user, clock and clipboard. */
#ifndef TESTS_DESK_H
#define TESTS_DESK_H

#include "scratch.h"
#include "state/state.h"

typedef struct desk {
    editor *ed;
    char *clipboard_text;
    double now;
} desk;

clipboard desk_clipboard(desk *at);

/* `state_folder` may be NULL. */
desk *desk_open(const char *state_folder);
void desk_close(desk *at);

/* With the route's ends in opposite corners. */
void new_level(desk *at, fp_grid grid, int32_t width, int32_t height);

/* Lets this much time pass, and all background work end. */
void pass_time(desk *at, double seconds);

void press(desk *at, int key, unsigned modifiers);
void run_command(desk *at, const char *name);
void reply(desk *at, answer given);
void point_at(desk *at, input_kind kind, input_button button, int32_t x, int32_t y);
void drag(desk *at, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y);
void click(desk *at, int32_t x, int32_t y);

/* Types a name into the open browser and confirms it. */
void type_file_name(desk *at, const char *name);

uint8_t kind_at(const desk *at, int32_t x, int32_t y);
size_t wall_count(const desk *at);

/* The level as its file would be; the caller frees it. */
char *level_text(const fp_level *level);
void assert_level_is(const fp_level *level, const char *text);

#endif
