/*
 * Searches compare keys: integers that are greatest for the element that is wanted. `flip` is 0 to
 * find the greatest element and -1 to find the least. These take scalars or vectors.
 */

#define INTEGER_KEY(x, flip) ((x) ^ (flip))

/* Of a float's bits. Both zeros have one key, and every NaN has the greatest. */
#define FLOAT_KEY(bits, flip) \
    (((bits)&INT_MAX) > 0x7f800000 ? INT_MAX : ((bits) < 0 ? -((bits)&INT_MAX) : (bits)) ^ (flip))
