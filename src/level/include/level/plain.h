/* FORWARD */
#include <level/summary.h>
