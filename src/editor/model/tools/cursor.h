/* FORWARD */
#include "tools/pointer.h"
