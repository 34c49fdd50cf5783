/* Finds the name that a typo was meant to be. */
#pragma once

/* Start with only `typo` set, offer each name that would have been right. */
struct nearest {
    const char *typo;
    const char *name; /* NULL while none is close */
    int distance;
};

/* `name` must outlast the search. */
void nearest_offer(struct nearest *nearest, const char *name);
