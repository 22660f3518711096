#include "edits/links.h"

#include "edits/change.h"
#include "state/feedback.h"
#include "tools/tools.h"

#include <level/links.h>
#include <stdlib.h>

const fp_link *editor_link(const editor *ed) {
    const fp_level *level = ed->doc.level;
    return ed->chosen_tool == &link_tool && ed->link < level->link_count ? &level->links[ed->link]
                                                                         : NULL;
}

void change_link(editor *ed, const fp_link *wanted) {
    fp_level *level = begin_change(ed);
    end_change(ed, level != NULL && fp_level_set_link(level, ed->link, wanted));
}

void set_link_unit(editor *ed, size_t unit, bool may_take) {
    const fp_level *level = ed->doc.level;
    size_t *units = calloc(level->unit_count, sizeof *units);
    if (units == NULL) {
        ed->doc.out_of_memory = true;
        return;
    }
    fp_link wanted = *editor_link(ed);
    wanted.units = units;
    wanted.unit_count = 0;
    for (size_t i = 0; i < level->unit_count; i++) {
        if (i == unit ? may_take : fp_link_is_for(editor_link(ed), i)) {
            units[wanted.unit_count++] = i;
        }
    }
    wanted.units = wanted.unit_count < level->unit_count ? units : NULL;
    change_link(ed, &wanted);
    free(units);
}

void remove_link(editor *ed) {
    fp_level *level = begin_change(ed);
    if (level != NULL) {
        fp_level_remove_link(level, ed->link);
        ed->link = SIZE_MAX;
        editor_tell(ed, "Deleted the link.");
    }
    end_change(ed, level != NULL);
}
