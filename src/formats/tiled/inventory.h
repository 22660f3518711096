/* What a Tiled map holds, unless it is one of our exports and no more. */
#ifndef FORMATS_TILED_INVENTORY_H
#define FORMATS_TILED_INVENTORY_H

#include "common/inventory.h"

fp_inventory_fn fp_inventory_tmx;

#endif
