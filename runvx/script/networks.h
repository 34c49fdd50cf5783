/* The models that a script names, in onnx() and in `node org.runvx.onnx`. */
#pragma once

#include "script/session.h"

#define NETWORK_KERNEL "org.runvx.onnx"

/*
 * The kernel for a model's file, with the tensors that `names` lists as its outputs, or else the
 * model's own. The context keeps it. A survey only enters its files in the ledger, and gets NULL.
 */
enum status find_network(struct session *session, struct word file, const char *const *names,
                         int name_count, vx_kernel *kernel);

/*
 * For a node statement's KERNEL MODEL INPUT... [TENSOR=]OUTPUT... Leaves the words that any other
 * kernel would have, which the session keeps.
 */
enum status read_network_node(struct session *session, const struct word **words, int *count,
                              vx_kernel *kernel);
