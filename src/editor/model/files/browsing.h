/* FORWARD */
#include "files/choosing.h"
