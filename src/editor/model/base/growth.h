/* FORWARD */
#include "base/cells.h"
