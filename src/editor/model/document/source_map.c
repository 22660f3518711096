/* Holds the import, and makes its art on a task. */
#include "document/source_map.h"

#include <level/message.h>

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
