/* What the `compare` transfers of all object types share. */
#pragma once

#include "golden/compare/tolerance.h"
#include "report/finding.h"
#include "transfer/transfer.h"

/* NULL if objects of this type cannot be compared. */
const struct transfer_ops *comparison_find(vx_enum object_type);

/* Copies a complete finding into the run's list, and its pictures into the gallery. */
enum status transfers_add_finding(struct transfers *all, struct finding *finding,
                                  struct place place);

/*
 * Says how far the frame being stepped is from its golden, also if it holds. Of several calls the
 * worst counts, and transfer_mismatch makes one.
 */
void transfer_measure(struct transfer *transfer, double largest_error, uint64_t differing,
                      uint64_t compared);

/* What a compare has to say about a frame that differs. */
struct mismatch {
    struct finding finding; /* the golden's name, the figures and the place */
    struct text line;       /* as AMD's runvx prints it */
    struct text detail;     /* what follows "'NAME' differs from 'GOLDEN' in frame N: " */
};

/* Records a mismatch in the frame being stepped, and frees its texts. The loop prints it. */
enum status transfer_mismatch(struct transfer *transfer, struct mismatch *mismatch);

/*
 * As tolerance_fit. A compare that has no tolerance first takes the run's default, if that suits
 * its samples; the summary then states it.
 */
enum status transfer_fit_tolerance(struct transfer *transfer, struct tolerance *tolerance, int bits,
                                   bool is_float);

/* A sequence of goldens must have no file after the last frame that was stepped, however far. */
enum status check_no_golden_left(const struct transfer *compare);
