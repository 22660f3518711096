/* Reads any bytes as a Tiled or LDtk map, and makes its art from the images in FUZZ_FOLDER. The
 * decoding of images is fuzzed with their readers. */
#include "document/artwork.h"

#include <formats/loading.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Painting a large map finds nothing more, and would take most of the time. */
enum { MAX_PAINTED_PIXELS = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void make_art(fp_task *task, void *import) {
    artwork art;
    artwork_make(&art, import, task);
    artwork_free(&art);
}

static void paint_map(const char *path, const uint8_t *data, size_t size) {
    FILE *out = fopen(path, "wb");
    if (out == NULL || fwrite(data, 1, size, out) != size || fclose(out) != 0) {
        abort();
    }
    fp_opened opened = {0};
    fp_message message = {""};
    if (fp_open(path, &(fp_open_request){.wants_art = true}, &opened, &message) &&
        opened.import != NULL) {
        const fp_art_point step = opened.import->art.step;
        if (!(step.x * opened.import->width * step.y * opened.import->height >
              MAX_PAINTED_PIXELS)) {
            fp_task *task = fp_task_start(FP_TASK_THREAD, make_art, opened.import);
            fp_task_wait(task, INFINITY);
            fp_task_destroy(task);
        }
    }
    fp_opened_free(&opened);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && (data[0] == '<' || data[0] == '{')) {
        paint_map(data[0] == '<' ? FUZZ_FOLDER "/art.tmx" : FUZZ_FOLDER "/art.ldtk", data, size);
    }
    return 0;
}
