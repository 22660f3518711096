/* Tells a map or somebody's art from an earlier screenshot. */
#ifndef FORMATS_PNG_INVENTORY_H
#define FORMATS_PNG_INVENTORY_H

#include "common/inventory.h"

fp_inventory_fn fp_inventory_png;

#endif
