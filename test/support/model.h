/*
 * Writes ONNX files, with no code of the library's. A model is lines of words between blanks:
 *
 *     opset 13                        17 if there is no such line
 *     input x FLOAT [N,3,8,8]         as ONNX orders them, slowest first
 *     const w FLOAT [4,3,3,3] *       takes the next of `elements`
 *     const k INT64 [2] 1 -1          FLOAT or an integer type
 *     const e FLOAT [4] @w.bin        in that file
 *     conv: y = Conv x w pads=[1,1,1,1] alpha=0.5 mode="edge"
 *     a b = Split y _                 a node with no name; _ is an input that is left out
 *     output a b
 */
#pragma once

#include "support/files.h"

/* `elements` may be NULL. Returns the file's absolute path. */
const char *write_model(const char *name, const char *text, const void *const *elements);
