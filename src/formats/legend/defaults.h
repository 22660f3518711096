/* Each format's default legend. A ruling whose effect is FP_EFFECT_NONE says nothing. */
#ifndef FORMATS_LEGEND_DEFAULTS_H
#define FORMATS_LEGEND_DEFAULTS_H

#include "legend/ruling.h"

fp_ruling fp_default_layer_wall(const fp_import *import, const fp_layer *layer);
fp_ruling fp_default_layer_cost(const fp_layer *layer);

/* The half that --wall-layers, --wall-tiles and --wall-property replace. */
fp_ruling fp_default_wall(const fp_import *import, const fp_layer *layer, const fp_label *label);

/* What the label is if it is no wall. */
fp_ruling fp_default_terrain(const fp_import *import, const fp_layer *layer, const fp_label *label);

/* One of the listed properties that is true, or NULL. A layer has it if any of its groups does; an
 * object that sets it to false overrules its template and its tile. */
const char *fp_layer_property(const fp_traits *traits, const char *names);
const char *fp_label_property(const fp_traits *traits, const char *names);

#endif
