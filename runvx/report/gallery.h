/*
 * The pictures of an HTML report. A mismatch of images is saved as STEM-expected.png, -actual.png
 * and -difference.png, and as STEM-samples.js, from which the page reads exact values. One of
 * tensors has only the latter.
 */
#pragma once

#include "base/arena.h"
#include "report/finding.h"

/* Within the report's folder, from the numbers of the test and of the picture. */
#define GALLERY_STEM "pictures/%d-%d"

enum {
    GALLERY_PER_TEST = 8,
    GALLERY_PER_SUITE = 100, /* after so many, each test saves one */
};

/* The pictures of one test. */
struct gallery {
    const char *folder; /* of the report */
    int test;           /* from 1 */
    int capacity, count;
};

/* A zeroed list is empty. */
struct pictures {
    const char **at;
    int count, capacity;
    struct arena arena;
};

/* Lists the files in a report's folder that are named as its pictures are. */
enum status gallery_list(const char *folder, struct pictures *pictures, struct place place);
void pictures_free(struct pictures *pictures);

/* Makes the folders, and removes the pictures of an earlier report. */
enum status gallery_prepare(const char *folder, struct place place);

/* Saves the finding's images or tensors, if there is room, and then sets its `picture`. */
enum status gallery_add(struct gallery *gallery, struct finding *finding, struct place place);
