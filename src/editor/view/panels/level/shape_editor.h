/* FORWARD */
#include "panels/unit_controls.h"
