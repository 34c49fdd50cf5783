/* The algebra of views, against a list of every element's place. */
#include "ir/view.h"

#include "support/random.h"
#include "support/test.h"

static int place_of(const struct strided *view, int index)
{
    int place = view->first;
    for (int d = 0; d < STRIDED_DIMS; index /= view->dims[d++])
        place += index % view->dims[d] * view->strides[d];
    return place;
}

/* Packed, or with gaps, repeats and exchanged dimensions. */
static struct strided random_view(struct rng *rng)
{
    struct strided view = {.first = (int)rng_int(rng, 0, 9)};
    for (int d = 0, stride = 1; d < STRIDED_DIMS; d++) {
        view.dims[d] = (int)rng_int(rng, 1, 4);
        view.strides[d] = rng_int(rng, 0, 7) ? stride : 0;
        stride *= view.dims[d] + !rng_int(rng, 0, 7);
    }
    if (rng_int(rng, 0, 1))
        strided_swap(&view, (int)rng_int(rng, 0, 5), (int)rng_int(rng, 0, 5));
    return view;
}

static void random_extents(struct rng *rng, int count, int dims[STRIDED_DIMS])
{
    for (int d = 0; d < STRIDED_DIMS - 1; count /= dims[d++]) {
        do
            dims[d] = (int)rng_int(rng, 1, 12);
        while (count % dims[d] != 0);
    }
    dims[STRIDED_DIMS - 1] = count;
}

/* If any strides can say it, they are the first steps along each dimension. */
static bool strides_can_say(const struct strided *view, const int dims[STRIDED_DIMS])
{
    struct strided guess = *view;
    for (int d = 0, step = 1; d < STRIDED_DIMS; step *= dims[d++]) {
        guess.dims[d] = dims[d];
        guess.strides[d] = place_of(view, step) - view->first;
    }
    for (int i = 0; i < strided_count(view); i++) {
        if (place_of(&guess, i) != place_of(view, i))
            return false;
    }
    return true;
}

TEST(a_reshape_keeps_the_order_and_is_refused_only_if_it_must_be)
{
    struct rng rng = {1};
    for (int trial = 0; trial < 3000; trial++) {
        struct strided view = random_view(&rng), reshaped = view;
        int dims[STRIDED_DIMS];
        random_extents(&rng, strided_count(&view), dims);
        bool is_done = strided_reshape(&reshaped, dims);
        assert_int_equal(is_done, strides_can_say(&view, dims));
        for (int d = 0; d < STRIDED_DIMS; d++)
            assert_int_equal(reshaped.dims[d], is_done ? dims[d] : view.dims[d]);
        for (int i = 0; i < strided_count(&view); i++)
            assert_int_equal(place_of(&reshaped, i), place_of(&view, i));
    }
}

TEST(a_part_is_a_run_of_the_elements)
{
    struct rng rng = {2};
    for (int trial = 0; trial < 3000; trial++) {
        struct strided view = random_view(&rng), run = view;
        int parts = (int)rng_int(&rng, 1, 3), part = (int)rng_int(&rng, 0, parts - 1);
        int count = strided_count(&view);
        if (!strided_part(&run, part, parts)) {
            assert_true(parts > 1 && (count % parts != 0 || !strided_is_packed(view)));
            continue;
        }
        assert_int_equal(strided_count(&run) * parts, count);
        for (int i = 0; i < count / parts; i++)
            assert_int_equal(place_of(&run, i), place_of(&view, part * count / parts + i));
    }
}
