/* Keeps the things that readers find, and looks up the names in routes among them and the labels.
 */
#include <formats/places.h>

#include "builder.h"
#include "legend/lists.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

/* Long enough to tell things apart, and short enough for a level file to name one. */
static const char *name_for(fp_builder *builder, const char *text) {
    const size_t length = fp_string_length(text, FP_MAX_PLACE_NAME + 1);
    return length == 0 || length > FP_MAX_PLACE_NAME || memchr(text, '\n', length) != NULL
               ? ""
               : fp_builder_text(builder, text);
}

void fp_builder_thing(fp_builder *builder, const char *name, const char *kind, fp_cell cell) {
    const fp_thing made = {name_for(builder, name), name_for(builder, kind), cell, NULL};
    fp_thing *thing = made.name[0] != '\0' || made.kind[0] != '\0'
                          ? fp_builder_allocate(builder, sizeof *thing)
                          : NULL;
    if (thing != NULL) {
        *thing = made;
        *(builder->last_thing ? &builder->last_thing->next : &builder->import->things) = thing;
        builder->last_thing = thing;
    }
}

static fp_cell cell_of_index(const fp_import *import, uint32_t index) {
    const int32_t at = (int32_t)(import->turned != NULL ? import->turned[index] : index);
    return (fp_cell){at % import->width, at / import->width};
}

bool fp_thing_cell(const fp_import *import, const fp_thing *thing, fp_cell *cell) {
    const fp_cell at = thing->cell;
    const bool is_on = at.x >= 0 && at.y >= 0 && at.x < import->columns && at.y < import->rows;
    *cell = is_on ? cell_of_index(import, (uint32_t)(at.y * import->columns + at.x)) : at;
    return is_on;
}

/* What names have found. Cells past the limit on a route's goals are only counted. */
typedef struct found_cells {
    fp_cell *cells;
    size_t count, capacity;
    size_t off_map;
    bool failed; /* for want of memory */
} found_cells;

static void add_cell(found_cells *found, fp_cell cell) {
    if (found->count == found->capacity && found->count < FP_MAX_ROUTE_CELLS && !found->failed) {
        const size_t capacity = 2 * found->capacity + 8;
        fp_cell *cells = realloc(found->cells, capacity * sizeof *cells);
        found->failed = cells == NULL;
        found->cells = cells != NULL ? cells : found->cells;
        found->capacity = cells != NULL ? capacity : found->capacity;
    }
    if (found->count < found->capacity) {
        found->cells[found->count] = cell;
    }
    found->count++;
}

static size_t kept_count(const found_cells *found) {
    return found->count < found->capacity ? found->count : found->capacity;
}

static void find_labelled(const fp_import *import, const fp_layer *layer, fp_entry name,
                          found_cells *found) {
    bool *is_named = calloc(layer->label_count + 1, sizeof *is_named);
    bool any = false;
    found->failed |= is_named == NULL;
    for (size_t i = 0; is_named != NULL && i < layer->label_count; i++) {
        is_named[i + 1] = fp_entry_names_label(name, layer, &layer->labels[i]);
        any |= is_named[i + 1];
    }
    for (size_t i = 0; any && i < layer->cells->span_count; i++) {
        const fp_span *span = &layer->cells->spans[i];
        for (uint32_t x = 0; x < span->length && found->count <= FP_MAX_ROUTE_CELLS; x++) {
            if (is_named[fp_span_label(layer->cells, span, x)]) {
                add_cell(found, cell_of_index(import, span->first + x));
            }
        }
    }
    free(is_named);
}

/* Returns how many things have the name. */
static size_t find_name(const fp_import *import, fp_entry name, found_cells *found) {
    const size_t before = found->count + found->off_map;
    for (const fp_thing *thing = import->things; thing != NULL; thing = thing->next) {
        fp_cell cell;
        if (!fp_entry_is_name(name, thing->name) && !fp_entry_is_name(name, thing->kind)) {
            continue;
        }
        if (fp_thing_cell(import, thing, &cell)) {
            add_cell(found, cell);
        } else {
            found->off_map++;
        }
    }
    const bool is_label = found->count + found->off_map == before;
    for (size_t i = 0; is_label && i < import->layer_count; i++) {
        find_labelled(import, &import->layers[i], name, found);
    }
    return found->count + found->off_map - before;
}

static bool next_name(const char **names, fp_entry *name) {
    if (*names == NULL || **names == '\0') {
        return false;
    }
    *name = (fp_entry){*names, strcspn(*names, "\n")};
    *names += name->length + ((*names)[name->length] == '\n');
    return true;
}

static void say_nothing_has(const fp_import *import, fp_entry name, fp_message *cause) {
    enum { LISTED = 12 };
    const char *listed[LISTED];
    size_t count = 0;
    fp_fail(cause, "nothing is named \"%.*s\"", (int)name.length, name.text);
    for (const fp_thing *thing = import->things; thing != NULL; thing = thing->next) {
        const char *text = thing->name[0] != '\0' ? thing->name : thing->kind;
        size_t same = 0;
        while (same < count && strcmp(listed[same], text) != 0) {
            same++;
        }
        if (same == LISTED) {
            fp_message_add(cause, " and more");
            break;
        }
        if (same == count) {
            fp_message_add(cause, "%s\"%.40s\"", count == 0 ? "; the map has " : ", ", text);
            listed[count++] = text;
        }
    }
}

/* Adds the name's cells to `found`, and says what is wrong with them, if anything is. */
static void find_place(const fp_import *import, fp_entry name, bool is_start, found_cells *found,
                       fp_message *cause) {
    const size_t off_map = found->off_map;
    const size_t count = find_name(import, name, found);
    const int length = (int)name.length;
    if (count == 0) {
        say_nothing_has(import, name, cause);
    } else if (found->count > FP_MAX_ROUTE_CELLS) {
        fp_fail(cause, "\"%.*s\" names more than the limit of %d things", length, name.text,
                FP_MAX_ROUTE_CELLS);
    } else if (is_start && count > 1) {
        fp_fail(cause, "a start must name one thing, but \"%.*s\" names %zu", length, name.text,
                count);
        for (size_t i = 0; i < kept_count(found) && i < 3; i++) {
            fp_message_add(cause, "%s(%d, %d)", i == 0 ? ", at " : ", ", found->cells[i].x,
                           found->cells[i].y);
        }
    } else if (found->off_map > off_map) {
        fp_fail(cause, "\"%.*s\" is off the map", length, name.text);
    }
}

static fp_cell in_level(fp_cell cell, fp_cell origin) {
    return (fp_cell){cell.x - origin.x, cell.y - origin.y};
}

static int32_t within(int32_t value, int32_t count) {
    return value < 0 ? 0 : value < count ? value : count - 1;
}

/* The cell of the import that is nearest to one of the level. */
static fp_cell on_import(const fp_import *import, fp_cell cell, fp_cell origin) {
    return (fp_cell){within(cell.x + origin.x, import->width),
                     within(cell.y + origin.y, import->height)};
}

static bool find_goals(fp_route *route, const fp_import *import, fp_cell origin,
                       fp_message *cause) {
    found_cells found = {0};
    const char *names = route->goal_names;
    for (fp_entry name; next_name(&names, &name);) {
        find_place(import, name, false, &found, cause);
    }
    if (found.count == 0 || found.count > FP_MAX_ROUTE_CELLS) {
        found.count = 0;
        add_cell(&found, on_import(import, route->goal, origin));
    }
    const size_t named = kept_count(&found);
    for (size_t i = 0; i < named; i++) {
        found.cells[i] = in_level(found.cells[i], origin);
    }
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = route->named_goals; i < count; i++) {
        add_cell(&found, goals[i]);
    }
    const bool whole = !found.failed && fp_route_set_goals(route, found.cells, found.count);
    route->named_goals = whole ? named : route->named_goals;
    free(found.cells);
    return whole;
}

bool fp_route_find_names(fp_route *route, const fp_import *import, fp_cell origin,
                         fp_message *cause) {
    cause->text[0] = '\0';
    bool whole = route->goal_names == NULL || find_goals(route, import, origin, cause);
    if (route->start_name != NULL) {
        found_cells found = {0};
        find_place(import, (fp_entry){route->start_name, strlen(route->start_name)}, true, &found,
                   cause);
        route->start.cell = in_level(
            kept_count(&found) > 0 ? found.cells[0] : on_import(import, route->start.cell, origin),
            origin);
        whole &= !found.failed;
        free(found.cells);
    }
    route->is_lost = cause->text[0] != '\0';
    return whole;
}

static size_t count_named(const fp_import *import, const char *name) {
    found_cells found = {0};
    const size_t count = find_name(import, (fp_entry){name, strlen(name)}, &found);
    free(found.cells);
    return count;
}

const char *fp_name_at(const fp_import *import, fp_cell cell, size_t *count) {
    enum { MOST_TRIED = 16 };
    const char *best = NULL;
    size_t tried = 0;
    *count = 0;
    for (const fp_thing *thing = import->things; thing && tried < MOST_TRIED; thing = thing->next) {
        fp_cell own;
        if (!fp_thing_cell(import, thing, &own) || own.x != cell.x || own.y != cell.y) {
            continue;
        }
        const char *const names[] = {thing->name, thing->kind};
        for (size_t i = 0; i < 2; i++, tried++) {
            const size_t sharing = names[i][0] != '\0' ? count_named(import, names[i]) : 0;
            if (sharing > 0 && (best == NULL || sharing < *count)) {
                best = names[i];
                *count = sharing;
            }
        }
    }
    /* In a text map, a character that occurs once marks a place. */
    const fp_label *label = import->format == FP_IMPORT_ASCII && import->layer_count > 0
                                ? fp_import_label_at(import, &import->layers[0], cell)
                                : NULL;
    if (best == NULL && label != NULL && label->count == 1) {
        best = label->text;
        *count = count_named(import, best);
    }
    return best;
}

bool fp_route_attach_goal(fp_route *route, size_t index, const char *name) {
    if (!fp_route_add_goal_name(route, name)) {
        return false;
    }
    /* The cell stands in for the name's own until those are found. */
    if (route->goal_count > 0) {
        const fp_cell cell = route->goals[index];
        memmove(&route->goals[1], &route->goals[0], index * sizeof cell);
        fp_route_move_goal(route, 0, cell);
    }
    route->named_goals++;
    return true;
}

bool fp_route_detach_goal(fp_route *route, size_t index, const fp_import *import, fp_cell origin) {
    size_t count = 0;
    const fp_cell cell = fp_route_goals(route, &count)[index];
    char *kept = calloc(strlen(route->goal_names) + 2, 1);
    if (kept == NULL || !fp_route_add_goal(route, cell)) {
        free(kept);
        return false;
    }
    const char *names = route->goal_names;
    size_t length = 0;
    for (fp_entry name; import != NULL && next_name(&names, &name);) {
        found_cells found = {0};
        find_name(import, name, &found);
        const size_t known = kept_count(&found);
        if (known > 0 &&
            fp_find_cell(found.cells, known, on_import(import, cell, origin)) == known) {
            memcpy(kept + length, name.text, name.length);
            length += name.length;
            kept[length++] = '\n';
        }
        free(found.cells);
    }
    free(route->goal_names);
    route->goal_names = kept;
    if (length == 0) {
        free(kept);
        route->goal_names = NULL;
        const size_t named = route->named_goals < count ? route->named_goals : count;
        route->named_goals = 0;
        if (!fp_route_set_goals(route, route->goals + named, route->goal_count - named)) {
            return false;
        }
    }
    fp_message cause;
    route->is_lost &= route->start_name != NULL;
    return import == NULL || fp_route_find_names(route, import, origin, &cause);
}

static const char *sole_name_at(const fp_import *import, fp_cell cell, fp_cell marked) {
    size_t count = 0;
    const char *name =
        cell.x == marked.x && cell.y == marked.y ? fp_name_at(import, cell, &count) : NULL;
    return count == 1 ? name : NULL;
}

bool fp_level_attach_own_routes(fp_level *level, const fp_import *import) {
    /* Past this, marks share their names anyway, and trying each would be slow. */
    enum { MOST_ROUTES = 64 };
    const fp_level *own = import->settings;
    bool whole = true;
    for (size_t i = 0; i < level->route_count && level->route_count <= MOST_ROUTES; i++) {
        fp_route *route = &level->routes[i];
        const size_t same = fp_level_find_route(own, route->name);
        if (same == own->route_count) {
            continue;
        }
        const char *start = sole_name_at(import, route->start.cell, own->routes[same].start.cell);
        const char *goal = sole_name_at(import, route->goal, own->routes[same].goal);
        if (start != NULL && route->start_name == NULL) {
            whole &= fp_level_rename(&route->start_name, start);
        }
        if (goal != NULL && route->goal_names == NULL && route->goal_count == 0) {
            whole &= fp_route_attach_goal(route, 0, goal);
        }
    }
    return whole;
}

bool fp_level_names_every_place(const fp_level *level) {
    bool all = level->route_count > 0 && level->link_count == 0;
    for (size_t i = 0; all && i < level->route_count; i++) {
        const fp_route *route = &level->routes[i];
        size_t count = 0;
        fp_route_goals(route, &count);
        all = route->start_name != NULL && route->named_goals >= count &&
              fp_route_listed_count(route) == 0;
    }
    return all;
}
