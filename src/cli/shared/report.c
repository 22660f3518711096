#include "report.h"

#include <formats/json_string.h>
#include <level/message.h>
#include <stdio.h>

exit_status report_error(const fp_message *message) {
    fflush(stdout);
    fprintf(stderr, "footpath-cli: %s\n", message->text);
    return EXIT_BAD_INPUT;
}

void report_warning(fp_message *message) {
    if (message->text[0] != '\0') {
        fflush(stdout);
        fprintf(stderr, "footpath-cli: warning: %s\n", message->text);
        message->text[0] = '\0';
    }
}

const char *status_word(fp_status status) {
    return fp_word(FP_WORDS_STATUS, (int)status);
}

exit_status status_exit(fp_status status) {
    return status == FP_STATUS_FOUND ? EXIT_YES : EXIT_NO;
}

void print_string(const char *text) {
    fp_message clean = {""};
    fp_message_add(&clean, "%s", text);
    fp_json_put_string(stdout, clean.text);
}

void print_cells(const fp_cell_list *list) {
    putchar('[');
    for (size_t i = 0; i < list->count; i++) {
        printf("%s[%d, %d]", i == 0 ? "" : ", ", list->cells[i].x, list->cells[i].y);
    }
    putchar(']');
}

void print_poses(const fp_pose *poses, size_t count, bool with_headings) {
    putchar('[');
    for (size_t i = 0; i < count; i++) {
        printf("%s[%d, %d", i == 0 ? "" : ", ", poses[i].cell.x, poses[i].cell.y);
        if (with_headings) {
            printf(", %d", poses[i].heading);
        }
        putchar(']');
    }
    putchar(']');
}
