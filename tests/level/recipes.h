/* The functions of docs/tactics.md, which are compiled from that page. */
#ifndef TESTS_RECIPES_H
#define TESTS_RECIPES_H

#include <footpath/footpath.h>

fp_error create_horseman(fp_map *map, fp_unit **unit);
fp_query query_for(const fp_occupant *body);
fp_error mark_range(fp_search *search, const fp_unit *unit, const fp_occupant *body, double spent,
                    fp_range *range, uint8_t marks[][16]);
fp_error bow_targets(const fp_unit *unit, const fp_range *range, const fp_cell *enemies,
                     size_t count, fp_targets *targets);
fp_move_rule_fn zone_rule;
fp_error create_adventurer(fp_map *map, double speed, fp_unit **unit);

#endif
