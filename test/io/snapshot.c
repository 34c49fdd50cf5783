/* The copies of objects that traces and --against work on. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "run/trace/snapshot.h"
#include "support/openvx.h"

TEST(a_tensor_is_hashed_compared_and_restored)
{
    int16_t values[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    const vx_size start[3] = {0}, sides[] = {3, 2, 2}, strides[] = {2, 6, 12};
    vx_tensor tensor = vxCreateTensor(test_context(), 3, sides, VX_TYPE_INT16, 0);
    struct place place = {.faults = &(struct faults){0}};
    struct snapshot copies[2];
    for (int i = 0; i < 2; i++) {
        values[8] = (int16_t)(9 - 20 * i);
        assert_ok(vxCopyTensorPatch(tensor, 3, start, sides, strides, values, VX_WRITE_ONLY,
                                    VX_MEMORY_TYPE_HOST));
        assert_int_equal(snapshot_take(&copies[i], (vx_reference)tensor, place), STATUS_OK);
        struct digest digest = snapshot_digest(&copies[i]);
        assert_string_equal(digest.shape, "tensor:3x2x2");
        unsigned long long hash = XXH3_64bits(values, sizeof values);
        assert_string_equal(digest.hash, scratch_printf("%016llx", hash));
    }

    struct text detail = {0};
    assert_true(snapshots_differ(&copies[0], &copies[1], &(struct finding){0}, &detail));
    assert_string_equal(text_string(&detail),
                        "first at {2,0,1}: expected 9, actual -11; 1 of 12 item(s) differ");
    assert_int_equal(snapshot_restore(&copies[0], place), STATUS_OK);
    assert_ok(vxCopyTensorPatch(tensor, 3, start, sides, strides, values, VX_READ_ONLY,
                                VX_MEMORY_TYPE_HOST));
    assert_int_equal(values[8], 9);
    text_free(&detail);
    snapshot_free(&copies[0]);
    snapshot_free(&copies[1]);
}
