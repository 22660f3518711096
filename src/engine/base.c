/* Allocation through the caller's allocator, the texts of errors, and the version. */
#include "base.h"

#include <assert.h>
#include <footpath/version.h>
#include <stdlib.h>

bool fp_allocator_adopt(const fp_allocator *given, fp_allocator *kept) {
    *kept = given != NULL ? *given : (fp_allocator){0};
    return (kept->allocate == NULL) == (kept->deallocate == NULL);
}

static bool overflows(size_t count, size_t size) {
    assert(count > 0 && size > 0);
    return count > SIZE_MAX / size;
}

void *fp_allocate(const fp_allocator *allocator, size_t count, size_t size) {
    if (overflows(count, size)) {
        return NULL;
    }
    return allocator->allocate == NULL ? malloc(count * size)
                                       : allocator->allocate(allocator->context, count * size);
}

void *fp_allocate_zeroed(const fp_allocator *allocator, size_t count, size_t size) {
    /* calloc leaves a large block's pages untouched, which keeps short searches quick. */
    if (allocator->allocate == NULL) {
        return calloc(count, size);
    }
    void *block = fp_allocate(allocator, count, size);
    return block == NULL ? NULL : memset(block, 0, count * size);
}

void *fp_reallocate(const fp_allocator *allocator, void *block, size_t old_count, size_t count,
                    size_t size) {
    assert(old_count <= count);
    if (allocator->allocate == NULL) {
        return overflows(count, size) ? NULL : realloc(block, count * size);
    }
    void *larger = fp_allocate(allocator, count, size);
    if (larger != NULL && block != NULL) {
        memcpy(larger, block, old_count * size);
        fp_deallocate(allocator, block);
    }
    return larger;
}

void fp_deallocate(const fp_allocator *allocator, void *block) {
    if (allocator->deallocate == NULL) {
        free(block);
    } else if (block != NULL) {
        allocator->deallocate(allocator->context, block);
    }
}

const char *fp_error_text(fp_error error) {
    switch (error) {
    case FP_OK:
        return "no error";
    case FP_ERROR_MEMORY:
        return "out of memory";
    case FP_ERROR_SIZE:
        return "each side of a map must be 1 to 8192 cells";
    case FP_ERROR_SHAPE:
        return "a shape is WxH, discN, triangle, or offsets within 32 cells that include [0,0]";
    case FP_ERROR_COST:
        return "a terrain cost must be 0.01 to 1000000, and a turn cost 0 to 1000000";
    case FP_ERROR_CELL_COST:
        return "a cell's cost must be a number up to 1000000, or 0 or infinity for a wall";
    case FP_ERROR_RULES:
        return "moves must be 4 or 8, straight 0.001 to 1000000, and diagonal 1 to 2 times "
               "straight";
    case FP_ERROR_OFF_MAP:
        return "the cell is off the map";
    case FP_ERROR_HEADING:
        return "a heading must be 0 to 3 on squares, 0 to 5 on hexes";
    case FP_ERROR_OPTION:
        return "an option is out of range";
    case FP_ERROR_CANCELLED:
        return "cancelled";
    case FP_ERROR_JPS_TERRAIN:
        return "jump point search does not apply to terrain of mixed costs";
    case FP_ERROR_JPS_TURNING:
        return "jump point search does not apply to a unit that turns";
    case FP_ERROR_JPS_RULES:
        return "jump point search does not apply to diagonal steps that cut corners";
    case FP_ERROR_FACING:
        return "a facing factor must be 1 to 1000, and a turn's run 0 to 16 steps";
    case FP_ERROR_LINK:
        return "a link must join cells of the map and cost 0 to 1000000, and there may be 10000";
    case FP_ERROR_GOALS:
        return "a range must be 0 to 16384, and there may be 1000000 goals";
    case FP_ERROR_JPS_FACING:
        return "jump point search does not apply to a unit with facing";
    case FP_ERROR_JPS_LINKS:
        return "jump point search does not apply to a unit that can take links";
    case FP_ERROR_JPS_EDGES:
        return "jump point search does not apply to edges or heights that stop or slow the unit";
    case FP_ERROR_EDGE_RULES:
        return "an edge's cost and a climb's must be 0 to 1000000, and a climb or drop 0 to 255";
    case FP_ERROR_JPS_NEAREST:
        return "jump point search skips poses, so it cannot find the nearest one";
    case FP_ERROR_JPS_STRAIGHT:
        return "jump point search takes its diagonals first, so it cannot break ties straight";
    case FP_ERROR_POINTS:
        return "points must be 0.001 to 1000000, and a unit with a turn's run cannot have any";
    case FP_ERROR_NEEDS_POINTS:
        return "only a unit with points can halt, have spent any, or count rounds";
    case FP_ERROR_EXTRA:
        return "an extra cost must be 0 to 1000000";
    case FP_ERROR_ROUNDS_ALGORITHM:
        return "this algorithm does not apply to points, cells to pass, extra costs or a game's "
               "own rule";
    case FP_ERROR_ROUNDS_FLOW:
        return "a flow field does not apply to points, cells to pass, extra costs or a game's own "
               "rule";
    case FP_ERROR_GROUP:
        return "a unit that moves in a group cannot have turn_run, points, pass or extra";
    case FP_ERROR_THETA_UNIT:
        return "Theta* does not apply to a unit with facing or a turn's run, which cannot slide "
               "freely";
    case FP_ERROR_MEMBER:
        return "no member of the crowd has that number";
    case FP_ERROR_NO_ROOM:
        return "the unit does not fit there, or another is in the way";
    }
    return "unknown error";
}

int32_t fp_version(void) {
    return FP_VERSION;
}
