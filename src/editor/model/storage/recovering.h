/* FORWARD */
#include "files/recovery.h"
