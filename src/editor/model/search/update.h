/* FORWARD */
#include "update/update.h"
