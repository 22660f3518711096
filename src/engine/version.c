#include <footpath/version.h>

int32_t fp_version(void) {
    return FP_VERSION;
}
