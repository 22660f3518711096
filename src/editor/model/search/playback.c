#include "search/playback.h"

#include <math.h>

double steps_per_second(int32_t speed) {
    static const double rates[INSTANT_SPEED] = {1,   2,    5,    10,    30,     100,
                                                300, 1000, 3000, 10000, 100000, 1000000};
    return speed < INSTANT_SPEED ? rates[speed] : INFINITY;
}
