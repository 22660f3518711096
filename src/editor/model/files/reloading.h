/* FORWARD */
#include "files/opening.h"
