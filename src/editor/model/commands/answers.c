#include "commands/answers.h"

#include "files/choosing.h"
#include "files/opening.h"
#include "files/recovery.h"
#include "files/saving.h"
#include "imports/linking.h"
#include "tools/copy_paste.h"

static void answer_unsaved(editor *ed, answer given) {
    if (given == ANSWER_YES) {
        save_level(ed);
    } else if (given == ANSWER_NO) {
        carry_out_intent(ed);
    } else {
        ed->waiting.kind = INTENT_NONE;
    }
}

static void answer_would_lose(editor *ed, const prompt *asked, answer given) {
    if (given == ANSWER_YES) {
        browse_for_copy(ed, asked->path.text);
    } else if (given == ANSWER_NO) {
        write_file(ed, asked->path.text, &asked->stamp);
    } else if (ed->dialog.kind != DIALOG_BROWSER) {
        ed->waiting.kind = INTENT_NONE;
    }
}

void answer_prompt(editor *ed, answer given) {
    const prompt asked = ed->prompt;
    ed->prompt.kind = PROMPT_NONE;
    if (asked.kind == PROMPT_DISCARD && given == ANSWER_YES) {
        discard_leftover(ed, asked.path.text);
    } else if (asked.kind == PROMPT_UNSAVED) {
        answer_unsaved(ed, given);
    } else if (asked.kind == PROMPT_WOULD_LOSE) {
        answer_would_lose(ed, &asked, given);
    } else if (asked.kind == PROMPT_OVERWRITE && given == ANSWER_YES) {
        write_file(ed, asked.path.text, &asked.stamp);
    } else if (asked.kind == PROMPT_RELOAD && given == ANSWER_YES) {
        reload_file(ed);
    } else if (asked.kind == PROMPT_UNLINK) {
        answer_unlinking(ed, given);
    } else if (asked.kind == PROMPT_PASTE && given == ANSWER_YES) {
        request_open(ed, INTENT_PASTE, "");
    } else if (asked.kind == PROMPT_PASTE && given == ANSWER_NO) {
        paste_cells_of_level(ed);
    }
}
