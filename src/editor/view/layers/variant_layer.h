/* What bidirectional A*, Theta* and jump point search add to the search's marks: where the two
 * searches met, the straight lines from poses to their parents, and the lines that a step scanned.
 */
#ifndef VIEW_VARIANT_LAYER_H
#define VIEW_VARIANT_LAYER_H

#include "layers/scene.h"

/* Under the marks. */
void draw_best_path_so_far(const scene *view);
void draw_scans(const scene *view);

/* Over the marks. */
void draw_variants(const scene *view);

/* The lines that this step tested, over the numbers too. */
void draw_slide_tests(const scene *view);

/* The chain of slides that leads to a pose at the scene's step. */
void draw_slides_to(const scene *view, fp_pose pose, double width, rgb color);

rgb slide_test_color(const theme *colors, fp_slide_test outcome);
rgb parent_line_color(const theme *colors);
rgb scan_color(const theme *colors);

#endif
