/* FORWARD */
#include "state/layers.h"
