/* What the subcommands print alike. */
#ifndef CLI_SHARED_REPORT_H
#define CLI_SHARED_REPORT_H

#include "command.h"

#include <level/words.h>

/* On standard error. Returns EXIT_BAD_INPUT. */
exit_status report_error(const fp_message *message);

/* On standard error, unless it is empty; empties it. */
void report_warning(fp_message *message);

const char *status_word(fp_status status);
exit_status status_exit(fp_status status);

/* These print JSON. The first replaces whatever is not UTF-8 or would control a terminal. */
void print_string(const char *text);
void print_cells(const fp_cell_list *list);
void print_poses(const fp_pose *poses, size_t count, bool with_headings);

#endif
