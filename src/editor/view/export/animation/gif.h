/* Writes a looping GIF, frame by frame. */
#ifndef VIEW_GIF_H
#define VIEW_GIF_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* One more entry stands for a pixel that stays as it was. */
enum { GIF_COLORS = 255 };

typedef struct gif_writer gif_writer;

/* `colors` holds the red, green and blue of GIF_COLORS entries. NULL on failure. */
gif_writer *gif_begin(FILE *out, int width, int height, const uint8_t *colors);

/* Shows a palette entry for each pixel, for `delay` hundredths of a second. */
bool gif_add_frame(gif_writer *gif, const uint8_t *indices, int delay);

/* Ends the file and frees the writer. */
bool gif_end(gif_writer *gif);

#endif
