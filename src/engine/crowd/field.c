/* Builds a field backward from the goal, in one dense array, and then copies out its pages. */
#include "crowd/field.h"

enum { SLICE = 4096 };
enum { LISTED = 1, IN_BAND = 2 };

transition fp_field_descend(const field *to_goal, const mover *kind, fp_pose pose,
                            uint32_t choice) {
    const uint32_t here = price_left(to_goal, pose_index(&kind->graph, pose));
    transition chosen = {.made = MOVE_NONE, .from = pose, .to = pose};
    uint32_t equals = 0;
    move_cursor moves = legal_moves(&kind->graph, pose, FORWARD, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        if ((uint64_t)price_left(to_goal, next.to_index) + price_of(kind, &next) <= here &&
            choice % ++equals == 0) {
            chosen = next;
        }
    }
    return chosen;
}

void fp_field_free(field *to_goal, const fp_allocator *allocator) {
    fp_deallocate(allocator, to_goal->pages);
    fp_deallocate(allocator, to_goal->prices);
    fp_deallocate(allocator, to_goal->ends);
    *to_goal = (field){0};
}

void fp_field_builder_free(field_builder *builder) {
    const fp_allocator *allocator = builder->allocator;
    fp_field_free(&builder->made, allocator);
    fp_goal_free(&builder->goal, allocator);
    fp_deallocate(allocator, builder->prices);
    fp_deallocate(allocator, builder->marks);
    fp_deallocate(allocator, builder->listed);
    fp_deallocate(allocator, builder->queue);
    fp_ring_free(&builder->buckets, allocator);
}

/* There is room in the list for every page. */
static void list_page(field_builder *builder, uint32_t page, bool in_band) {
    if (builder->marks[page] == 0) {
        builder->marks[page] = in_band ? LISTED | IN_BAND : LISTED;
        builder->listed[builder->listed_count++] = page;
        builder->kept += in_band;
    }
}

/* Notes that a pose has a price, and says whether to go on from it. */
FP_ALWAYS_INLINE bool enter(field_builder *builder, uint32_t index) {
    if (FP_UNLIKELY(builder->marks[index / PAGE_POSES] == 0)) {
        list_page(builder, index / PAGE_POSES, builder->made.whole);
    }
    return builder->marks[index / PAGE_POSES] & IN_BAND;
}

static void mark_band(field_builder *builder, const fp_pose *path, size_t count, int32_t radius) {
    const pose_graph *graph = &builder->kind->graph;
    cell_box covered = no_cells();
    for (size_t i = 0; i < count; i++) {
        if (box_holds(covered, path[i].cell)) {
            continue;
        }
        covered = box_grown(box_of(path[i].cell), radius / 2);
        const cell_box box = map_clip(graph->unit->map, box_grown(box_of(path[i].cell), radius));
        for (int32_t heading = graph->first_heading; heading <= graph->last_heading; heading++) {
            for (int32_t y = box.top; y <= box.bottom; y++) {
                const uint32_t first = pose_index(graph, (fp_pose){{box.left, y}, heading});
                const uint32_t last = first + (uint32_t)(box.right - box.left);
                for (uint32_t page = first / PAGE_POSES; page <= last / PAGE_POSES; page++) {
                    list_page(builder, page, true);
                }
            }
        }
    }
}

static bool reserve_pages(field_builder *builder, size_t pages) {
    const fp_allocator *allocator = builder->allocator;
    if (pages > builder->page_capacity) {
        fp_deallocate(allocator, builder->prices);
        fp_deallocate(allocator, builder->marks);
        builder->prices = fp_allocate_zeroed(allocator, pages, PAGE_POSES * sizeof(uint32_t));
        builder->marks = fp_allocate_zeroed(allocator, pages, 1);
        builder->page_capacity = pages;
    }
    return builder->prices != NULL && builder->marks != NULL &&
           RESERVE(allocator, builder->listed, builder->listed_capacity, pages);
}

bool fp_field_begin(field_builder *builder, const mover *kind, const fp_query *query,
                    const fp_pose *path, size_t count, int32_t radius) {
    builder->kind = kind;
    builder->made = (field){.whole = count == 0};
    builder->phase = SEEDING;
    builder->cursor = (goal_cursor){0};
    builder->head = builder->tail = builder->kept = 0;

    /* With buckets no wider than a step, a pose seldom leaves one before its price is final. */
    builder->bucket_shift = greater(63 - (int32_t)fp_leading_zeros(kind->step_prices[0]), 5);
    if (!reserve_pages(builder, kind->graph.pose_count / PAGE_POSES) ||
        !fp_goal_init(&builder->goal, builder->allocator, &kind->graph, query) ||
        (!kind->even && !fp_ring_reset(&builder->buckets, builder->allocator, 0,
                                       (kind->max_price >> builder->bucket_shift) + 2))) {
        return false;
    }
    mark_band(builder, path, count, radius);
    if (!fp_goal_enclose(&builder->goal, true, NULL)) {
        builder->phase = SPREADING;
    }
    return true;
}

static bool seed(field_builder *builder, uint64_t *work) {
    const pose_graph *graph = &builder->kind->graph;
    field *made = &builder->made;
    for (size_t i = 0; i < SLICE; i++, *work += 4) {
        fp_pose pose;
        if (!fp_goal_next(&builder->goal, &builder->cursor, &pose)) {
            builder->phase = SPREADING;
            break;
        }
        const uint32_t index = pose_index(graph, pose);
        if (!fp_unit_fits(graph->unit, pose) || builder->prices[index] != 0) {
            continue;
        }
        builder->prices[index] = ~0U;
        if (made->end_count++ < MAX_ENDS) {
            if (!RESERVE(builder->allocator, made->ends, made->end_capacity, made->end_count)) {
                return false;
            }
            made->ends[made->end_count - 1] = pack_pose(pose);
        }
        if (!builder->kind->even) {
            if (!ring_reserve(&builder->buckets, builder->allocator, 1)) {
                return false;
            }
            ring_push(&builder->buckets, 0, pack_pose(pose), 0);
        } else if (RESERVE(builder->allocator, builder->queue, builder->queue_capacity,
                           builder->tail + 1)) {
            builder->queue[builder->tail++] = pack_pose(pose);
        } else {
            return false;
        }
    }
    return true;
}

/* A sum that stays below UNREACHED. */
FP_ALWAYS_INLINE uint32_t price_sum(uint32_t price, uint32_t more) {
    return price < UNREACHED - 1 - more ? price + more : UNREACHED - 1;
}

/* Breadth-first, with no branch that depends on the map. `steps` is how many to try. */
FP_ALWAYS_INLINE void spread_in_waves(field_builder *builder, const move steps) {
    const pose_graph graph = builder->kind->graph;
    const step_mode mode = {.hex = steps == STEP_COUNT && graph.grid != FP_GRID_SQUARE};
    const uint32_t step_price = builder->kind->step_prices[0];
    uint32_t *const known = builder->prices;
    uint32_t *const queue = builder->queue;
    const size_t end = builder->head + SLICE;
    size_t head = builder->head;
    size_t tail = builder->tail;
    while (head < tail && head < end) {
        const uint32_t packed = queue[head++];
        const fp_pose pose = unpack_pose(packed);
        const uint32_t index = (uint32_t)plane_index(graph.unit, pose.cell);
        if (!enter(builder, index)) {
            continue;
        }
        const step_site site = site_at(&graph, mode, pose, index);
        const uint32_t legal = legal_steps(&graph, mode, &site, ALL_STEPS);
        const uint32_t next = ~price_sum(~known[index], step_price);
        FP_UNROLL(8)
        for (move step = 0; step < steps; step++) {
            uint32_t *there = known + index + index_step(graph.unit->stride, step);
            const uint32_t is_new = (legal >> step) & (*there == 0);
            *there |= next & (0 - is_new);
            queue[tail] = packed + packed_step(step, 1);
            tail += is_new;
        }
    }
    builder->head = head;
    builder->tail = tail;
}

static bool spread_evenly(field_builder *builder, uint64_t *work) {
    if (!RESERVE(builder->allocator, builder->queue, builder->queue_capacity,
                 builder->tail + (size_t)STEP_COUNT * SLICE)) {
        return false;
    }
    const size_t head = builder->head;
    if (has_four_moves(builder->kind->unit)) {
        spread_in_waves(builder, MOVE_SOUTH_EAST);
    } else {
        spread_in_waves(builder, STEP_COUNT);
    }
    *work += (builder->head - head) / 2;
    builder->phase = builder->head == builder->tail ? COPYING : SPREADING;
    return true;
}

static bool spread_by_price(field_builder *builder, uint64_t *work) {
    const mover *kind = builder->kind;
    for (size_t i = 0; i < SLICE; i++, *work += 2) {
        uint32_t packed;
        size_t price;
        if (!ring_pop(&builder->buckets, &packed, &price)) {
            builder->phase = COPYING;
            break;
        }
        const fp_pose pose = unpack_pose(packed);
        const uint32_t index = pose_index(&kind->graph, pose);
        if (~builder->prices[index] != (uint32_t)price || !enter(builder, index)) {
            continue;
        }
        move_cursor moves = legal_moves(&kind->graph, pose, BACKWARD, ALL_MOVES);
        for (transition last; next_move(&moves, &last);) {
            const uint32_t through = price_sum((uint32_t)price, price_of(kind, &last));
            if (through < ~builder->prices[last.from_index]) {
                if (!ring_reserve(&builder->buckets, builder->allocator, 1)) {
                    return false;
                }
                builder->prices[last.from_index] = ~through;
                ring_push(&builder->buckets, through >> builder->bucket_shift, pack_pose(last.from),
                          through);
            }
        }
    }
    return true;
}

static bool allocate_pages(field_builder *builder) {
    field *made = &builder->made;
    uint32_t last = 0;
    made->first_page = builder->listed_count > 0 ? UINT32_MAX : 0;
    for (size_t i = 0; i < builder->listed_count; i++) {
        const uint32_t page = builder->listed[i];
        made->first_page = page < made->first_page ? page : made->first_page;
        last = page > last ? page : last;
    }
    made->page_count = last - made->first_page + 1;
    made->pages = fp_allocate_zeroed(builder->allocator, made->page_count, sizeof(uint32_t));
    made->prices = fp_allocate(builder->allocator, builder->kept + 1, sizeof(uint32_t[PAGE_POSES]));
    made->bytes = (made->page_count + (builder->kept + 1) * PAGE_POSES) * sizeof(uint32_t);
    if (made->prices != NULL) {
        memset(made->prices, 0, sizeof(uint32_t[PAGE_POSES]));
    }
    return made->pages != NULL && made->prices != NULL;
}

static bool copy_pages(field_builder *builder, uint64_t *work) {
    field *made = &builder->made;
    if (made->pages == NULL && !allocate_pages(builder)) {
        return false;
    }
    for (size_t i = 0; i < SLICE && builder->listed_count > 0; i++, *work += 2) {
        const uint32_t page = builder->listed[--builder->listed_count];
        uint32_t *source = &builder->prices[(size_t)page * PAGE_POSES];
        if (builder->marks[page] & IN_BAND) {
            const uint32_t place = (uint32_t)builder->kept-- * PAGE_POSES;
            made->pages[page - made->first_page] = place;
            memcpy(&made->prices[place], source, sizeof(uint32_t[PAGE_POSES]));
        }
        memset(source, 0, sizeof(uint32_t[PAGE_POSES]));
        builder->marks[page] = 0;
    }
    builder->phase = builder->listed_count == 0 ? BUILT : COPYING;
    return true;
}

bool fp_field_advance(field_builder *builder, uint64_t *work) {
    if (builder->phase == SPREADING) {
        return builder->kind->even ? spread_evenly(builder, work) : spread_by_price(builder, work);
    }
    return builder->phase == SEEDING ? seed(builder, work) : copy_pages(builder, work);
}
