/* FORWARD */
#include <level/route.h>
