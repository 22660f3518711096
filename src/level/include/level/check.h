/* FORWARD */
#include <level/solve.h>
