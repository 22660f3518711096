/* Where the fonts are. This is all that drawing text asks of the system, so Windows has a
 * font_files.c of its own and shares the rest. */
#ifndef UI_FONT_FILES_H
#define UI_FONT_FILES_H

#include <stdint.h>

typedef struct font_files font_files;

typedef enum typeface { TYPEFACE_REGULAR, TYPEFACE_BOLD, TYPEFACE_ICONS, TYPEFACE_COUNT } typeface;

typedef struct font_file {
    const char *path; /* UTF-8; lasts as long as the font_files */
    int index;        /* of the face, in a file that holds several */
} font_file;

/* NULL if a typeface cannot be found; `problem` then says what to install. */
font_files *font_files_find(const char **problem);
void font_files_free(font_files *files);

/* The best file that has the character or, if none has it, the typeface's first. */
font_file font_file_for(const font_files *files, typeface face, uint32_t code);

#endif
