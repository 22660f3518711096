/* Boxes, icons and text, in points. */
#ifndef UI_PAINT_H
#define UI_PAINT_H

#include "state.h"

typedef enum text_style { TEXT_BODY, TEXT_BOLD, TEXT_SMALL, TEXT_HEADING, TEXT_TITLE } text_style;
typedef enum text_align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } text_align;
typedef enum ui_icon { ICON_DOWN, ICON_TICK, ICON_CROSS, ICON_DOT, ICON_FOLDER } ui_icon;

int ui_pixels(const ui *gui, double points);
rect ui_pixel_rect(const ui *gui, rect area);
lettering ui_lettering(const ui *gui, text_style style);
void ui_set_clip(ui *gui, rect area);
void ui_fill(ui *gui, rect area, rgb color);
void ui_box(ui *gui, rect area, rgb color);
void ui_card(ui *gui, rect area); /* a box with a border and a shadow */
void ui_draw_icon(ui *gui, rect area, ui_icon icon, rgb color);
void ui_glyph(ui *gui, rect area, const char *icon, int size, rgb color); /* one of icons.h */
int ui_text_width(ui *gui, text_style style, const char *text);

/* One line, cut short with an ellipsis, and then shown whole in a tooltip. */
void ui_text(ui *gui, rect area, text_style style, text_align align, rgb color, const char *text);

/* Wraps the text and cuts its lines off the top of the area. */
void ui_paragraph(ui *gui, rect *area, text_style style, rgb color, const char *text);
int ui_paragraph_height(ui *gui, int width, text_style style, const char *text);

#endif
