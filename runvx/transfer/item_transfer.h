/* What the transfers of item lists share: the object, its file for each frame, and the options. */
#pragma once

#include "io/item_file.h"
#include "transfer/item_object.h"

struct item_transfer {
    struct item_object object;
    struct item_file file;
    char *name; /* the file's, for the frame that was last named */
};

extern const struct transfer_ops items_init;

/* Takes no option yet, and touches no file. Close it also after a failure. */
enum status item_transfer_open(struct item_transfer *state, const struct transfer *transfer);
void item_transfer_close(struct item_transfer *state);

/* Takes ascii, binary or a convolution's scale. False for any other option. */
bool item_transfer_take_option(struct item_transfer *state, struct word option);

/* Reports any other. `more` names the transfer's own, as in "err{T}, ", or is empty. */
enum status item_transfer_refuse_option(const struct item_transfer *state,
                                        const struct transfer *transfer, struct word option,
                                        const char *more);

/* Once the options are taken: refuses raw items under the ending of another format. */
enum status item_transfer_check_name(const struct item_transfer *state,
                                     const struct transfer *transfer);

/* item_transfer_open, for a transfer that has only those options. */
enum status item_transfer_open_plain(struct item_transfer *state, const struct transfer *transfer);

/* Points `file` at a frame's file. */
enum status item_transfer_name(struct item_transfer *state, const struct transfer *transfer,
                               int frame);

/* Fills the object from `file`. */
enum status item_transfer_read(struct item_transfer *state);
