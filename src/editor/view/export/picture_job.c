#include "export/picture_job.h"

const char *picture_title(const editor *ed) {
    return ed->doc.level->name[0] != '\0' ? ed->doc.level->name : ed->file.title.text;
}

void picture_begin(picture_job *job, const surface *target, double scale) {
    ui *gui = &job->gui;
    gui->letters = job->program->gui.letters;
    gui->scale = scale;
    gui->colors = app_theme(job->program)->window;
    gui->pointer = (vertex){-1, -1};
    ui_begin(gui, target, &(input){0});
    gui->inert = true;
}
