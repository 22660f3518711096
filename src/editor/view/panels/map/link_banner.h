/* FORWARD */
#include "panels/map_tab.h"
