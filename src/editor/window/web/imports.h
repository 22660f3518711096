/* What the page's scripts do for the editor. scripts/main.js says which function each name is. */
#ifndef WEB_IMPORTS_H
#define WEB_IMPORTS_H

#include <stdbool.h>
#include <stdint.h>

/* A canvas's pixels have red in their lowest byte, where the editor's have blue. */
static inline uint32_t swap_red_and_blue(uint32_t pixel) {
    return (pixel & 0xFF00FF00U) | (pixel & 0xFF) << 16 | (pixel >> 16 & 0xFF);
}

void page_show_pixels(const uint32_t *rgba, int width, int height);

double page_text_width(const char *text, int size, bool bold, bool icons);

/* Fills a block of RGBA pixels, whose alpha is not premultiplied. The baseline starts at x, y. */
void page_draw_text(const char *text, int size, bool bold, bool icons, uint32_t color,
                    uint32_t *pixels, int width, int height, int x, int y);

/* After each call from the scripts. The times are seconds from now, and may be infinite. */
void page_follow_state(const char *title, const char *file, bool unsaved, bool typing, int caret_x,
                       int caret_y, bool full_screen, bool busy, double least_target,
                       double work_in, double draw_in);

/* For a screen reader: the question or the notice that is shown, or "". */
void page_announce(const char *title, const char *text);

/* NULL if the browser has yet to give the text; it then pastes again. The caller frees it. */
char *page_read_clipboard(void);
void page_write_clipboard(const char *text);

void page_pick_files(bool for_source);
void page_download(const char *path);

/* Puts the fragment in the address and copies that, or with NULL takes it out. */
void page_share(const char *fragment);

void page_show_notices(void);

/* Reads the storage, and then calls page_show_leftovers. */
void page_find_leftovers(void);

#endif
