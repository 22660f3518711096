#include "textbook.h"

#include <math.h>
#include <stdlib.h>

enum { CLOSED = -1 };

typedef struct node {
    double g, f;
    uint32_t query; /* the rest counts only if this is the current one */
    int32_t place, parent;
} node;

/* The map has a border of walls, so no move checks bounds. */
struct textbook {
    bool hex;
    int32_t stride;
    float *costs;
    node *nodes;
    int32_t *heap;
    int32_t count;
    uint32_t query;
    fp_cell goal;
};

textbook *textbook_create(const fp_map *map, const double costs[FP_KINDS]) {
    textbook *search = calloc(1, sizeof *search);
    const size_t area = (size_t)(fp_map_width(map) + 2) * (size_t)(fp_map_height(map) + 2);
    search->hex = fp_map_grid(map) != FP_GRID_SQUARE;
    search->stride = fp_map_width(map) + 2;
    search->costs = calloc(area, sizeof *search->costs);
    search->nodes = calloc(area, sizeof *search->nodes);
    search->heap = calloc(area, sizeof *search->heap);
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        for (int32_t x = 0; x < fp_map_width(map); x++) {
            search->costs[(y + 1) * search->stride + x + 1] =
                (float)costs[fp_map_get(map, (fp_cell){x, y})];
        }
    }
    return search;
}

void textbook_destroy(textbook *search) {
    free(search->costs);
    free(search->nodes);
    free(search->heap);
    free(search);
}

static double estimate(const textbook *search, int32_t x, int32_t y) {
    const int32_t across = x - search->goal.x;
    if (search->hex) {
        const int32_t down = (y - (x + 1) / 2) - (search->goal.y - (search->goal.x + 1) / 2);
        return (abs(across) + abs(down) + abs(across + down)) / 2.0;
    }
    const int32_t a = abs(across);
    const int32_t b = abs(y - search->goal.y);
    return a > b ? a + (M_SQRT2 - 1) * b : b + (M_SQRT2 - 1) * a;
}

static bool before(const textbook *search, int32_t a, int32_t b) {
    const node *first = &search->nodes[a];
    const node *second = &search->nodes[b];
    return first->f < second->f || (first->f == second->f && first->g > second->g);
}

static void put(textbook *search, int32_t place, int32_t cell) {
    search->heap[place] = cell;
    search->nodes[cell].place = place;
}

static void rise(textbook *search, int32_t place, int32_t cell) {
    for (; place > 0 && before(search, cell, search->heap[(place - 1) / 2]);
         place = (place - 1) / 2) {
        put(search, place, search->heap[(place - 1) / 2]);
    }
    put(search, place, cell);
}

static int32_t take_first(textbook *search) {
    const int32_t first = search->heap[0];
    const int32_t last = search->heap[--search->count];
    int32_t place = 0;
    for (int32_t child = 1; child < search->count; child = 2 * place + 1) {
        child += child + 1 < search->count &&
                 before(search, search->heap[child + 1], search->heap[child]);
        if (!before(search, search->heap[child], last)) {
            break;
        }
        put(search, place, search->heap[child]);
        place = child;
    }
    put(search, place, last);
    search->nodes[first].place = CLOSED;
    return first;
}

static void relax(textbook *search, int32_t parent, int32_t x, int32_t y, double g) {
    const int32_t cell = (y + 1) * search->stride + x + 1;
    node *next = &search->nodes[cell];
    const bool seen = next->query == search->query;
    if (!seen || (next->place != CLOSED && g < next->g)) {
        *next = (node){g, g + estimate(search, x, y), search->query,
                       seen ? next->place : search->count++, parent};
        rise(search, next->place, cell);
    }
}

double textbook_solve(textbook *search, fp_cell start, fp_cell goal) {
    static const fp_cell moves[3][8] = {
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}},
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}},
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}};
    search->query++;
    search->count = 0;
    search->goal = goal;
    relax(search, 0, start.x, start.y, 0);
    while (search->count > 0) {
        const int32_t cell = take_first(search);
        const int32_t x = cell % search->stride - 1;
        const int32_t y = cell / search->stride - 1;
        const double g = search->nodes[cell].g;
        if (x == goal.x && y == goal.y) {
            return g;
        }
        for (int i = 0; i < (search->hex ? 6 : 8); i++) {
            const fp_cell move = moves[search->hex ? 1 + x % 2 : 0][i];
            const int32_t down = move.y * search->stride;
            const double cost = search->costs[cell + down + move.x];
            const bool diagonal = i >= 4 && !search->hex;
            if (cost > 0 && (!diagonal || (search->costs[cell + move.x] > 0 &&
                                           search->costs[cell + down] > 0))) {
                relax(search, cell, x + move.x, y + move.y, g + cost * (diagonal ? M_SQRT2 : 1));
            }
        }
    }
    return 0;
}
