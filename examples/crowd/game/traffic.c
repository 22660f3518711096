#include "game/traffic.h"

#include "game/orders.h"

enum { STEPS_MARKED = 3, MOST_BLOCKERS = 8, MOST_MOVES = 8 };
enum { MARK_FRAMES = 16, CALM_FRAMES = 60, PATIENT_FRAMES = 150, YIELDING_FRAMES = 50 };

/* From its highest bits down, a rank holds one of these, the order's serial number, the cost that
 * remains, and how many times the rank has been lent. The least goes first. */
typedef enum standing { ON_THE_WAY, RETURNING, YIELDING, AT_REST } standing;

/* One who gains nothing for long may have someone cornered, so it goes last for a moment. */
static uint64_t own_rank(const walker *who) {
    if (who->resting) {
        return (uint64_t)AT_REST << 62;
    }
    const bool yields = who->held_up % (PATIENT_FRAMES + YIELDING_FRAMES) >= PATIENT_FRAMES;
    const standing group = yields ? YIELDING : who->reached_camp ? RETURNING : ON_THE_WAY;
    return (uint64_t)group << 62 | who->sent->serial << 32 | (uint64_t)(who->cost_left * 16) << 8;
}

/* The marks under a pose that others made, and that come before some rank. */
typedef struct earlier_marks {
    int count;
    uint64_t first; /* the earliest rank of them */
} earlier_marks;

static earlier_marks marks_before(const game *play, const walker *who, fp_pose pose,
                                  uint64_t rank) {
    fp_cell cells[MOST_UNIT_CELLS];
    const size_t count = fp_unit_cells(play->ground.units[who->size], pose, cells, MOST_UNIT_CELLS);
    earlier_marks found = {0, rank};
    for (size_t i = 0; i < count; i++) {
        const mark *each = &play->marks[cells[i].y][cells[i].x];
        if (each->until > play->frame && each->by != who && each->rank < rank) {
            found.count++;
            found.first = each->rank < found.first ? each->rank : found.first;
        }
    }
    return found;
}

/* Its own, or just after the one for whom it must step aside. */
static uint64_t rank_of(const game *play, const walker *who) {
    const earlier_marks found = marks_before(play, who, fp_occupant_pose(who->body), own_rank(who));
    return found.first + (found.count > 0);
}

static void mark_pose(game *play, const walker *who, fp_pose pose, uint64_t rank) {
    fp_cell cells[MOST_UNIT_CELLS];
    const size_t count = fp_unit_cells(play->ground.units[who->size], pose, cells, MOST_UNIT_CELLS);
    for (size_t i = 0; i < count; i++) {
        mark *each = &play->marks[cells[i].y][cells[i].x];
        if (each->until <= play->frame || each->by == who || rank < each->rank) {
            *each = (mark){who, rank, play->frame + MARK_FRAMES};
        }
    }
}

/* A diagonal step needs the poses on either side of it too. */
static void mark_step(game *play, const walker *who, fp_cell from, fp_cell to, uint64_t rank) {
    mark_pose(play, who, (fp_pose){to, 0}, rank);
    if (fp_map_grid(play->ground.map) == FP_GRID_SQUARE && from.x != to.x && from.y != to.y) {
        mark_pose(play, who, (fp_pose){{from.x, to.y}, 0}, rank);
        mark_pose(play, who, (fp_pose){{to.x, from.y}, 0}, rank);
    }
}

void traffic_mark_path(game *play, const walker *who) {
    fp_pose path[STEPS_MARKED + 1];
    const size_t count =
        fp_flow_ahead(field_of(who), fp_occupant_pose(who->body), path, STEPS_MARKED + 1);
    for (size_t i = 1; i < count; i++) {
        mark_step(play, who, path[i - 1].cell, path[i].cell, own_rank(who));
    }
}

bool traffic_forbids(const game *play, const walker *who, fp_pose pose) {
    return marks_before(play, who, pose, own_rank(who)).count > 0;
}

bool traffic_is_calm(const game *play, fp_cell cell) {
    return play->marks[cell.y][cell.x].until + CALM_FRAMES < play->frame;
}

/* How bad a step aside is: best to leave the marks, to disturb nobody new, and to gain ground. A
 * little chance keeps two walkers from repeating a dance. INT32_MAX if someone will not move. */
static int trouble_of(game *play, const walker *who, fp_pose to, uint64_t rank) {
    const bool gains = field_of(who) != NULL && fp_flow_at(field_of(who), to).cost < who->cost_left;
    int trouble =
        6 * marks_before(play, who, to, rank).count + 2 * !gains + world_random(&play->ground, 4);
    fp_occupant *blockers[MOST_BLOCKERS];
    const size_t count = fp_occupant_blockers(who->body, to, blockers, MOST_BLOCKERS);
    for (size_t i = 0; i < count; i++) {
        const walker *other = fp_occupant_owner(blockers[i]);
        const uint64_t other_rank = rank_of(play, other);
        if (other_rank <= rank) {
            return INT32_MAX;
        }
        const bool already_asked = other_rank == rank + 1;
        trouble += 6 * ((int)other->size + 1) - 4 * already_asked;
    }
    return trouble;
}

fp_pose traffic_give_way(game *play, const walker *who) {
    const fp_pose here = fp_occupant_pose(who->body);
    const uint64_t rank = rank_of(play, who);
    fp_move moves[MOST_MOVES];
    const size_t count = fp_unit_moves(play->ground.units[who->size], here, moves, MOST_MOVES);
    fp_pose best = here;
    int least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const int trouble = trouble_of(play, who, moves[i].to, rank);
        if (trouble < least) {
            least = trouble;
            best = moves[i].to;
        }
    }
    if (least < INT32_MAX) {
        mark_step(play, who, here.cell, best.cell, rank);
    }
    return best;
}
