/* What a level file would lose to another level. */
#ifndef FORMATS_LEVEL_FILE_INVENTORY_H
#define FORMATS_LEVEL_FILE_INVENTORY_H

#include "common/inventory.h"

fp_inventory_fn fp_inventory_level_file;

#endif
