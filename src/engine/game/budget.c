/* Many searches and fields sharing one budget of expansions. */
#include <footpath/flow.h>

fp_status fp_search_spend(fp_search *search, uint64_t *budget) {
    const uint64_t before = fp_search_expanded(search);
    const fp_status status = fp_search_advance(search, *budget);
    *budget -= fp_search_expanded(search) - before;
    return status;
}

fp_status fp_flow_spend(fp_flow *flow, uint64_t *budget) {
    const uint64_t before = fp_flow_expanded(flow);
    const fp_status status = fp_flow_advance(flow, *budget);
    *budget -= fp_flow_expanded(flow) - before;
    return status;
}
