/* Saving the level, or exporting something made from it, as a job. The name's extension says which.
 * In a page the file becomes a download. */
#ifndef MODEL_SAVING_H
#define MODEL_SAVING_H

#include "state/state.h"

bool is_picture(const char *path);

/* Writes the file if that replaces nothing that the user does not know of, and otherwise asks.
 * `chosen` is set if the user has just named the file, as against saving to the level's own. */
void request_write(editor *ed, const char *path, bool chosen);

/* `agreed` is the version that may be replaced. If the disk has another by then, the user is asked.
 */
void write_file(editor *ed, const char *path, const fp_file_stamp *agreed);

/* Whether a trace, table or picture is to be written there, and the file may be a map. */
bool is_protected_map(const editor *ed, const char *path, fp_message *why);

#endif
