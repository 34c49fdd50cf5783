#include "base/nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/arith.h"

enum {
    LONGEST_NAME = 80,
};

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    unsigned char cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int64_t least = i + j;
            if (i > 0 && j > 0)
                least = min_of(min_of(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                least = min_of(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)least;
        }
    }
    return cost[a_length][b_length];
}

void nearest_offer(struct nearest *nearest, const char *name)
{
    size_t typo_length = strlen(nearest->typo), name_length = strlen(name);
    if (typo_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;

    int distance = edit_distance(nearest->typo, (int)typo_length, name, (int)name_length);
    bool is_abbreviation = typo_length >= 3 && strncmp(nearest->typo, name, typo_length) == 0;
    bool is_close = is_abbreviation || distance <= max_of(typo_length, name_length) / 3;
    if (is_close && (!nearest->name || distance < nearest->distance)) {
        nearest->name = name;
        nearest->distance = distance;
    }
}
