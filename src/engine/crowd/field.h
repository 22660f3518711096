/* A field holds the price of the cheapest path to a goal from each pose, for a unit alone.
 *
 * Poses are kept in pages of a few consecutive indices, and only the pages in use take memory.
 * Where whole fields for every unit would be too large, each covers just a band along its unit's
 * own cheapest path, and the unit stays inside it. */
#ifndef ENGINE_CROWD_FIELD_H
#define ENGINE_CROWD_FIELD_H

#include "crowd/mover.h"
#include "queues.h"
#include "search/goal.h"

#define UNREACHED UINT32_MAX

enum { PAGE_POSES = 16, MAX_ENDS = 4096 };

typedef struct field {
    uint32_t first_page, page_count;
    uint32_t *pages;  /* where each page begins in `prices`; 0 is a page of UNREACHED */
    uint32_t *prices; /* complemented, so that UNREACHED is 0 */
    size_t bytes;
    bool whole; /* so UNREACHED means that there is no path */

    /* The packed poses that arrive and fit, inside the band or not. Past MAX_ENDS they are only
     * counted. */
    uint32_t *ends;
    size_t end_count, end_capacity;
} field;

FP_ALWAYS_INLINE uint32_t price_left(const field *to_goal, uint32_t index) {
    const uint32_t page = index / PAGE_POSES - to_goal->first_page;
    return page < to_goal->page_count ? ~to_goal->prices[to_goal->pages[page] + index % PAGE_POSES]
                                      : UNREACHED;
}

/* The first move of a cheapest path from a pose; MOVE_NONE if it arrives, or there is none. Any
 * number as `choice` picks one among equals. */
transition fp_field_descend(const field *to_goal, const mover *kind, fp_pose pose, uint32_t choice);

void fp_field_free(field *to_goal, const fp_allocator *allocator);

/* Working memory, for one field at a time. It starts zeroed but for its allocator. */
typedef struct field_builder {
    const fp_allocator *allocator;
    const mover *kind;
    field made;
    enum { SEEDING, SPREADING, COPYING, BUILT } phase;
    goal_set goal;
    goal_cursor cursor;

    uint32_t *prices; /* by pose index, complemented; zero between fields, as is `marks` */
    uint8_t *marks;   /* by page */
    size_t page_capacity;
    uint32_t *listed; /* the pages with a mark */
    size_t listed_count, listed_capacity, kept;

    uint32_t *queue; /* of packed poses, for an even mover; any other uses the buckets */
    size_t head, tail, queue_capacity;
    ring buckets;
    int32_t bucket_shift;
} field_builder;

/* Begins a field for the query's goal: a band of this radius along a path, or whole if that has no
 * poses. False when out of memory, as is advancing. */
bool fp_field_begin(field_builder *builder, const mover *kind, const fp_query *query,
                    const fp_pose *path, size_t count, int32_t radius);

/* Does a slice, and adds to `work`. Once the phase is BUILT, the caller takes `made`. */
bool fp_field_advance(field_builder *builder, uint64_t *work);

void fp_field_builder_free(field_builder *builder);

#endif
