/* Holds the import, and makes its art on a task. */
#include "document/source_map.h"

#include <level/message.h>
#include <platform/strings.h>

#include <string.h>

static void make_art(fp_task *task, void *data) {
    art_work *work = data;
    artwork_make(&work->made, work->import, task);
}

static void drop_import(source_map *map) {
    fp_task_destroy(map->work.task);
    map->work.task = NULL;
    artwork_free(&map->work.made);
    fp_import_destroy(map->import);
}

void source_map_take(source_map *map, fp_opened *opened, fp_task_mode mode) {
    fp_file_list_free(&map->files);
    map->files = opened->files;
    opened->files = (fp_file_list){0};
    map->is_unread = opened->import == NULL;
    if (map->is_unread) {
        return;
    }
    drop_import(map);
    map->work.import = map->import = opened->import;
    opened->import = NULL;
    map->art.thumbnail_count = 0;
    if (map->import->art.image_count == 0) {
        artwork_free(&map->art);
    } else if ((map->work.task = fp_task_start(mode, make_art, &map->work)) == NULL) {
        artwork_free(&map->art);
        fp_fail(&map->art.warning, "There is no memory for the map's art");
    }
}

/* Each warning of a remark begins with the map's path. Gives the next without that. */
static bool next_warning(const source_map *map, const char **at, fp_message *warning) {
    fp_message mark = {""};
    fp_message_add(&mark, "; %s: ", map->import->path);
    const size_t length = strlen(mark.text);
    if (**at == '\0') {
        return false;
    }
    *at += strncmp(*at, mark.text + 2, length - 2) == 0 ? length - 2 : 0;
    const char *next = strstr(*at, mark.text);
    const size_t size = next != NULL ? (size_t)(next - *at) : strlen(*at);
    fp_fail(warning, "%.*s", (int)size, *at);
    *at += size + (next != NULL ? 2 : 0);
    return true;
}

fp_message without_options(const char *text) {
    const char *colon = strstr(text, ": ");
    text = strncmp(text, "--", 2) == 0 && colon != NULL ? colon + 2 : text;
    const char *option = strstr(text, " --");
    size_t length = strlen(text);
    for (const char *at = text; option != NULL && at < option; at++) {
        const bool ends_sentence = at[0] == '.' || at[0] == ';';
        if (at[1] == ' ' && (ends_sentence || (at[0] == ',' && strncmp(at, ", as with", 9) == 0))) {
            length = (size_t)(at - text);
        }
    }
    fp_message kept = {""};
    fp_message_add(&kept, "%.*s", (int)length, text);
    return kept;
}

static void add_warning(fp_message *text, const fp_message *warning) {
    fp_message_add(text, "%s%s", text->text[0] != '\0' ? "; " : "",
                   without_options(warning->text).text);
}

fp_message source_map_remark(const source_map *map) {
    fp_message text = {""};
    const char *at = map->remark.text;
    for (fp_message warning; next_warning(map, &at, &warning);) {
        add_warning(&text, &warning);
    }
    return text;
}

/* A suggestion is its warning's first clause, with a capital and a full stop. */
static bool is_suggestion_for(const fp_suggestion *suggestion, const fp_message *warning) {
    return fp_compare_caseless_n(suggestion->sentence, warning->text,
                                 strlen(suggestion->sentence) - 1) == 0;
}

void source_map_advise(source_map *map, const fp_load_options *options) {
    map->advice.count = 0;
    map->other_warnings.text[0] = '\0';
    if (map->import == NULL || map->state != FP_SOURCE_WHOLE || map->remark.text[0] == '\0') {
        return;
    }
    /* The suggestions know only the options, and the level's own terrain may have settled some. */
    fp_suggestions all;
    fp_legend_suggest(map->import, options, &all);
    const char *at = map->remark.text;
    for (fp_message warning; next_warning(map, &at, &warning);) {
        size_t index = 0;
        while (index < all.count && !is_suggestion_for(&all.items[index], &warning)) {
            index++;
        }
        if (index < all.count && map->advice.count < FP_MAX_SUGGESTIONS) {
            map->advice.items[map->advice.count++] = all.items[index];
        } else {
            add_warning(&map->other_warnings, &warning);
        }
    }
}

bool source_map_collect_art(source_map *map, double deadline) {
    art_work *work = &map->work;
    if (work->task == NULL || !fp_task_wait(work->task, deadline)) {
        return false;
    }
    fp_task_destroy(work->task);
    artwork_free(&map->art);
    map->art = work->made;
    *work = (art_work){0};
    return true;
}

void source_map_free(source_map *map) {
    drop_import(map);
    artwork_free(&map->art);
    fp_file_list_free(&map->files);
    *map = (source_map){0};
}

bool source_map_has_art(const source_map *map, const fp_map *cells) {
    const artwork *art = &map->art;
    return art->level_count > 0 && art->grid == fp_map_grid(cells) &&
           art->columns == fp_map_width(cells) && art->rows == fp_map_height(cells);
}
