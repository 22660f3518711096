#include "generators/generators.h"

extern const generator maze_generator, rooms_generator, caves_generator, islands_generator,
    noise_generator;

const generator *generator_at(size_t index) {
    static const generator *const all[] = {&maze_generator, &rooms_generator, &caves_generator,
                                           &islands_generator, &noise_generator};
    return index < COUNT_OF(all) ? all[index] : NULL;
}
