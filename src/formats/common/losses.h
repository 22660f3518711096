/* FORWARD */
#include "output.h"
