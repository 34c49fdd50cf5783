/* Reading and writing frames in the test's folder, with no graph and no device. */
#pragma once

#include "io/frames.h"
#include "support/files.h"

/* A request for a file in the test's folder, with a list of faults of its own. */
struct frames_request *request_for(const char *name, const char *fourcc, int width, int height);

/* What has been reported so far. */
const char *faults_of(const struct frames_request *request);

/* Random bytes, which are the same whenever the size is. */
const uint8_t *noise(size_t size);

/* Every frame of a file, as a raw file would hold them. */
struct loaded {
    enum status status;
    uint8_t *bytes;
    size_t size;
};

struct loaded load(const struct frames_request *request);
enum status save(const struct frames_request *request, const void *bytes, size_t size);

void assert_loads(const struct frames_request *request, const void *bytes, size_t size);
void assert_load_fails(const struct frames_request *request, enum status status,
                       const char *message);
