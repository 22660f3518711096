/* A page for a student to search by hand, and its answer, in black and white. */
#ifndef VIEW_WORKSHEET_H
#define VIEW_WORKSHEET_H

#include "export/picture_job.h"
#include "export/sheet_map.h"

fp_message sheet_order(const sheet *page);

/* Sets the job's size and scale. False, with a message, if there can be no such sheet. */
bool worksheet_lay_out(picture_job *job, fp_message *message);

void worksheet_draw(picture_job *job);

/* The rules for edges and heights; empty if the map has neither. */
fp_message sheet_edges(const sheet *page);

#endif
