#include "art/images.h"

#include "art/artwork.h"

#include <formats/loading.h>
#include <level/message.h>

#include <stdlib.h>

static void clear_color(const fp_image *image, uint32_t color) {
    const uint8_t *end = image->rgba + 4 * (size_t)image->width * (size_t)image->height;
    for (uint8_t *pixel = image->rgba; pixel < end; pixel += 4) {
        if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color) {
            pixel[3] = 0;
        }
    }
}

static bool load(const fp_art_image *named, size_t room, fp_image *image, fp_message *message) {
    char *bytes = NULL;
    size_t size = 0;
    const bool loaded = fp_load_file(named->path, &bytes, &size, message) &&
                        fp_image_decode(bytes, size, named->path, room, image, message);
    free(bytes);
    if (loaded && named->has_clear_color) {
        clear_color(image, named->clear_color);
    }
    return loaded;
}

void art_images_load(art_images *images, const fp_art *art, fp_task *task, fp_message *warning) {
    *images = (art_images){.named = art->images,
                           .items = calloc(art->image_count + 1, sizeof *images->items)};
    if (images->items == NULL) {
        fp_fail(warning, "There is no memory for the map's images");
        return;
    }
    size_t room = (size_t)MOST_IMAGE_MEGAPIXELS << 20;
    size_t failed = 0;
    for (; images->count < art->image_count && fp_task_progress(task, 0); images->count++) {
        fp_image *image = &images->items[images->count];
        fp_message cause = {""};
        if (load(&art->images[images->count], room, image, &cause)) {
            room -= (size_t)image->width * (size_t)image->height;
            images->loaded++;
        } else if (failed++ == 0) {
            *warning = cause;
        }
    }
    if (failed > 1) {
        fp_message_add(warning, "; %zu more image%s cannot be shown either", failed - 1,
                       failed > 2 ? "s" : "");
    }
}

void art_images_free(art_images *images) {
    for (size_t i = 0; i < images->count; i++) {
        free(images->items[i].rgba);
    }
    free(images->items);
}
