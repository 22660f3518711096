/* What the file chooser does, and the picture dialog that leads to it. In a page the browser picks
 * the files to open, and the chooser only asks for a download's name. */
#ifndef MODEL_CHOOSING_H
#define MODEL_CHOOSING_H

#include "state/state.h"

/* Saves to the level's own file, or to one that the user chooses if it has none. */
void save_level(editor *ed);

/* Shows the file chooser, to write a file with this extension or, if NULL, to open one. */
void choose_file(editor *ed, const char *extension);

/* Shows the file chooser, to choose another source for the linked level. */
void choose_source(editor *ed);

/* Whether the file chooser will save a linked level with cells of its own. */
void set_saves_cells(editor *ed, bool saves_cells);

/* Shows the file chooser with an unused name beside this one. */
void choose_copy(editor *ed, const char *path);

/* `folder` is read as a typed name is. */
void chooser_go_to(editor *ed, const char *folder);

/* A folder is entered. A file is chosen, and with `confirms` also opened or written. */
void chooser_pick_entry(editor *ed, size_t index, bool confirms);

void set_chooser_name(editor *ed, const char *name);
void confirm_chooser(editor *ed);

/* The picture dialog starts from what was last exported, with the layers now shown. */
void open_picture_dialog(editor *ed, picture_kind kind);

void choose_picture_file(editor *ed, const picture_options *wanted);

/* A picture's name typed into another export's file chooser gets the map as it is shown. */
picture_options chosen_picture(const editor *ed);

#endif
