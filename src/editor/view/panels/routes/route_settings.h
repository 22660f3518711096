/* FORWARD */
#include "panels/routes_tab.h"
