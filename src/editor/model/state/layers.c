#include "state/layers.h"

const layer_info *layer_at(map_layer layer) {
    static const layer_info all[LAYER_COUNT] = {
        [LAYER_ART] = {"Art",
                       "Show the map’s art",
                       "The map as its own editor draws it",
                       0,
                       {true, true},
                       "art",
                       FEATURE_BASIC},
        [LAYER_WALLS] = {"Walls",
                         "Show walls on the art",
                         "Tints the art where there are walls and terrain",
                         0,
                         {true, true},
                         "walls",
                         FEATURE_BASIC},
        [LAYER_SEARCH] =
            {"Search",
             "Show the search",
             "Marks the open cells, which wait their turn, and the closed ones, which have had it",
             0,
             {true, false},
             "search",
             FEATURE_BASIC},
        [LAYER_NUMBERS] =
            {"Numbers",
             "Show the numbers",
             "Writes in each cell what the search sorts by; zoom in if there is no room",
             0,
             {true, false},
             "numbers",
             FEATURE_BASIC},
        [LAYER_ARROWS] = {"Arrows",
                          "Parent arrows",
                          "Points from each cell to the one that it was reached from",
                          'a',
                          {false, false},
                          "arrows",
                          FEATURE_LAYERS},
        [LAYER_PATH] = {"Path",
                        "Show the path",
                        "The unit, its path, and the ground that it passes over",
                        0,
                        {true, true},
                        "path",
                        FEATURE_LAYERS},
        [LAYER_ROUTES] = {"All routes",
                          "Show all routes",
                          "Draws every route in its own colour",
                          0,
                          {false, true},
                          "routes",
                          FEATURE_LAYERS},
        [LAYER_FITS] = {"Where it fits",
                        "Show where it fits",
                        "Crosses the free cells on which this unit is too big to stand",
                        0,
                        {false, false},
                        "fits",
                        FEATURE_LAYERS},
        [LAYER_COORDINATES] = {"Coordinates",
                               "Show coordinates",
                               "Numbers the columns and rows. A cell is (column, row)",
                               0,
                               {true, true},
                               "coordinates",
                               FEATURE_LAYERS},
        [LAYER_SMOOTH] = {"Smooth",
                          "Smooth the path",
                          "Draws the straight lines along which the whole unit can slide",
                          0,
                          {false, false},
                          "smooth",
                          FEATURE_LAYERS},
        [LAYER_PARTIAL] = {
            "Partial",
            "Show the partial path",
            "There is no path: draws the way to the nearest place that the unit can reach",
            0,
            {true, true},
            "partial",
            FEATURE_LAYERS}};
    return &all[layer];
}

layer_set first_layers(editor_tab tab) {
    layer_set layers = 0;
    for (map_layer each = 0; each < LAYER_COUNT; each++) {
        layers = with_layer(layers, each, layer_at(each)->at_first[tab != TAB_WATCH]);
    }
    return layers;
}
