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
} setups[] = {{"cpu", FUSED}, {"gpu", UNFUSED}, {"gpu", FUSED},     {"cpu", WATCHED},
              {"cpu", FUSED}, {"gpu", WATCHED}, {"columns", FUSED}, {"cpu", UNFUSED}};

static const struct size sizes[] = {{37, 19}, {64, 16}, {301, 5}, {131, 9}, {45, 35},
                                    {1, 1},   {72, 11}, {2, 33},  {33, 1}};

static int setting(const char *name, int otherwise)
{
    const char *text = getenv(name);
    return text && *text ? (int)strtol(text, NULL, 10) : otherwise;
}

/* A driver takes a second or two over each script, so a routine run tries few. */
static void try_seeds(struct recipe recipe, int first, int count)
{
    first = setting("SEED", first);
    count = setting("SEED_COUNT", is_thorough() ? 40 : count);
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
    struct recipe recipe = {WIDE | FOLDING, .lets = 10, .depth = 4};
    try_seeds(recipe, 0, 2);
}

TEST(floats)
{
    struct recipe recipe = {WIDE | FLOATS | FOLDING, .lets = 12, .depth = 3};
    try_seeds(recipe, 2, 2);
}

TEST(colours)
{
    struct recipe recipe = {COLOUR | FLOATS | WINDOWS, .lets = 4, .depth = 3};
    try_seeds(recipe, 4, 2);
}

TEST(windows)
{
    struct recipe recipe = {WIDE | WINDOWS, .lets = 6, .depth = 3};
    try_seeds(recipe, 6, 2);
}

TEST(filters_of_bytes)
{
    struct recipe recipe = {BYTE_FILTERS, .lets = 3, .depth = 3};
    try_seeds(recipe, 10, 1);
}

TEST(bytes_in_and_out)
{
    struct recipe recipe = {BYTE_IMAGES | FLOATS | WINDOWS | LOOPS, .lets = 3, .depth = 2};
    try_seeds(recipe, 24, 1);
}

TEST(gathers)
{
    struct recipe recipe = {WIDE | FLOATS | GATHERS, .lets = 6, .depth = 3};
    try_seeds(recipe, 10, 2);
}

TEST(loops)
{
    struct recipe recipe = {WINDOWS | LOOPS | FUNCTIONS | KERNELS, .lets = 4, .depth = 2};
    try_seeds(recipe, 12, 2);
}

TEST(long_loops)
{
    struct recipe recipe = {WIDE | FLOATS | LOOPS | LONG_LOOPS | FUNCTIONS, .lets = 4, .depth = 3};
    try_seeds(recipe, 36, 2);
}

TEST(numbers_from_whole_images)
{
    struct recipe recipe = {WIDE | FLOATS | COLOUR | STATISTICS, .lets = 4, .depth = 2};
    try_seeds(recipe, 2, 2);
}

TEST(tensors)
{
    struct recipe recipe = {WIDE | FLOATS | GATHERS | TENSORS, .lets = 5, .depth = 3};
    try_seeds(recipe, 18, 1);
}

TEST(earlier_frames)
{
    struct recipe recipe = {FLOATS | WINDOWS | HISTORY, .lets = 4, .depth = 2};
    try_seeds(recipe, 20, 1);
}

TEST(everything_at_once)
{
    struct recipe recipe = {ALL_FEATURES, .lets = 4, .depth = 3};
    try_seeds(recipe, 22, 2);
}
