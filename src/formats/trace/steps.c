#include <formats/steps.h>

#include "trace/replay.h"

#include <inttypes.h>
#include <level/message.h>
#include <level/words.h>

/* Excel and LibreOffice stop here, the header included. */
enum { SPREADSHEET_ROWS = 1 << 20 };

static bool put_header(const fp_replay *table) {
    fputs(FP_STEPS_OPENING "opened,improved,parent_heading\n", table->out);
    return true;
}

/* The square brackets keep a cell text: a spreadsheet reads (1,2) or 1,2 as a number. */
static void put_successors(const fp_replay *table, const fp_step *step, fp_outcome outcome) {
    size_t listed = 0;
    fputc(',', table->out);
    for (size_t i = 0; i < step->successor_count; i++) {
        const fp_pose pose = step->successors[i].pose;
        if (step->successors[i].outcome != outcome) {
            continue;
        }
        fprintf(table->out, "%c[%d, %d", listed++ == 0 ? '"' : ' ', pose.cell.x, pose.cell.y);
        if (fp_unit_definition(table->unit)->turns) {
            fprintf(table->out, ", %d", pose.heading);
        }
        fputs(step->successors[i].move.kind == FP_MOVE_LINK ? "] by link" : "]", table->out);
    }
    fputs(listed > 0 ? "\"" : "", table->out);
}

static void put_row(const fp_replay *table, const fp_step *step) {
    FILE *out = table->out;
    const uint64_t number = fp_search_expanded(table->search);
    const fp_node node = fp_search_node(table->search, step->pose);
    fprintf(out, "%" PRIu64 ",%d,%d,%d,%s,%s,%s,", number, step->pose.cell.x, step->pose.cell.y,
            step->pose.heading, fp_cost_text(node.g).text, fp_cost_text(node.h).text,
            fp_cost_text(node.f).text);
    const bool has_parent = number > 1;
    if (has_parent) {
        fprintf(out, "%d,%d", node.parent.cell.x, node.parent.cell.y);
    } else {
        fputc(',', out);
    }
    put_successors(table, step, FP_OUTCOME_OPENED);
    put_successors(table, step, FP_OUTCOME_IMPROVED);
    fputc(',', out);
    if (has_parent) {
        fprintf(out, "%d", node.parent.heading);
    }
    fputc('\n', out);
}

static void warn_of_size(const fp_replay *table, fp_message *message) {
    const uint64_t rows = fp_search_expanded(table->search) + 1;
    if (rows > SPREADSHEET_ROWS) {
        fp_message_add(message, "%s: the table has %" PRIu64 " rows; a spreadsheet shows %d",
                       table->path, rows, SPREADSHEET_ROWS);
    }
}

bool fp_steps_save(const fp_unit *unit, const fp_query *query, const char *path, fp_save *save,
                   fp_message *message) {
    static const fp_replay_format table = {put_header, put_row, warn_of_size};
    return fp_replay_save(&table, unit, query, path, save, message);
}
