/*
 * Random scripts give the same bits on the device as in the evaluator. A failure names its seed.
 * SEED=n starts each test there, and SEED_COUNT=n sets how many scripts it tries.
 */
#include "expressions/trial.h"
#include "harness/pipeline.h"

/* The seed picks one of each. Their counts share no factor, so every pair comes up. */
static const struct setup {
    const char *schedule;
    enum manner manner;
} setups[] = {{"cpu", FUSED}, {"gpu", UNFUSED}, {"gpu", FUSED}, {"cpu", WATCHED},
              {"cpu", FUSED}, {"gpu", WATCHED}, {"gpu", FUSED}, {"cpu", UNFUSED}};

static const struct size sizes[] = {{37, 19}, {64, 16}, {301, 5}, {131, 9}, {45, 35},
                                    {1, 1},   {72, 11}, {2, 33},  {33, 1}};

static int setting(const char *name, int otherwise)
{
    const char *text = getenv(name);
    return text && *text ? (int)strtol(text, NULL, 10) : otherwise;
}

static void try_seeds(struct recipe recipe, int usual_first)
{
    int first = setting("SEED", usual_first), count = setting("SEED_COUNT", is_thorough() ? 40 : 2);
    assert_true(first >= 0 && count > 0);
    for (int seed = first; seed < first + count; seed++) {
        struct setup setup = setups[seed % ARRAY_COUNT(setups)];
        recipe.width = sizes[seed % ARRAY_COUNT(sizes)].width;
        recipe.height = sizes[seed % ARRAY_COUNT(sizes)].height;
        try_script(recipe, seed, setup.schedule, setup.manner);
    }
}

TEST(integers)
{
    try_seeds((struct recipe){WIDE | FOLDING, .lets = 10, .depth = 4}, 0);
}

TEST(floats)
{
    try_seeds((struct recipe){WIDE | FLOATS | FOLDING, .lets = 12, .depth = 3}, 2);
}

TEST(colours)
{
    try_seeds((struct recipe){COLOUR | FLOATS | WINDOWS, .lets = 4, .depth = 3}, 4);
}

TEST(windows)
{
    try_seeds((struct recipe){WIDE | WINDOWS, .lets = 6, .depth = 3}, 6);
}

TEST(filters_of_bytes)
{
    try_seeds((struct recipe){BYTE_FILTERS, .lets = 3, .depth = 3}, 8);
}

TEST(bytes_in_and_out)
{
    try_seeds((struct recipe){BYTE_IMAGES | FLOATS | WINDOWS | LOOPS, .lets = 3, .depth = 2}, 24);
}

TEST(gathers)
{
    try_seeds((struct recipe){WIDE | FLOATS | GATHERS, .lets = 6, .depth = 3}, 10);
}

TEST(loops)
{
    try_seeds((struct recipe){WINDOWS | LOOPS | FUNCTIONS | KERNELS, .lets = 4, .depth = 2}, 12);
}

TEST(long_loops)
{
    try_seeds(
        (struct recipe){WIDE | FLOATS | LOOPS | LONG_LOOPS | FUNCTIONS, .lets = 4, .depth = 3}, 14);
}

TEST(numbers_from_whole_images)
{
    try_seeds((struct recipe){WIDE | FLOATS | COLOUR | STATISTICS, .lets = 4, .depth = 2}, 16);
}

TEST(tensors)
{
    try_seeds((struct recipe){WIDE | FLOATS | GATHERS | TENSORS, .lets = 5, .depth = 3}, 18);
}

TEST(earlier_frames)
{
    try_seeds((struct recipe){FLOATS | WINDOWS | HISTORY, .lets = 4, .depth = 2}, 20);
}

TEST(everything_at_once)
{
    try_seeds((struct recipe){ALL_FEATURES, .lets = 4, .depth = 3}, 22);
}
