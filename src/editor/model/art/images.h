/* The images that a map's art is cut from, decoded. */
#ifndef MODEL_IMAGES_H
#define MODEL_IMAGES_H

#include <formats/import.h>
#include <platform/tasks.h>

typedef struct art_images {
    const fp_art_image *named;
    fp_image *items; /* one for each of the art's; with no pixels if it could not be had */
    size_t count, loaded;
} art_images;

/* `warning` names the first that failed, and counts the others. */
void art_images_load(art_images *images, const fp_art *art, fp_task *task, fp_message *warning);
void art_images_free(art_images *images);

#endif
