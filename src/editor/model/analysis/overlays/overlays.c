#include "analysis/overlays/overlays.h"

#include "base/cells.h"

extern const overlay reach_overlay, clearance_overlay, g_overlay, h_overlay, f_overlay,
    order_overlay, flow_overlay;

const overlay *overlay_at(size_t index) {
    static const overlay plain = {.name = "No shading", .follows_search = true};
    static const overlay *const all[] = {
        &plain,     &fits_overlay, &reach_overlay, &clearance_overlay, &g_overlay,
        &h_overlay, &f_overlay,    &order_overlay, &flow_overlay};
    return index < COUNT_OF(all) ? all[index] : NULL;
}
