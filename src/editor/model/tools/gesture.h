/* FORWARD */
#include "state/gesture.h"
