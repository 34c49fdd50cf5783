#include "geometry/halfscale.cl"

/* What half_gaussian() is to U8, under a replicated border. */
INLINE s16v half_gaussian_s16(struct plane source, s32v x, s32v y)
{
    s32v sum = S32(0);
    for (int j = -2; j <= 2; j++) {
        s32v row = CLAMP(y + y + S32(j), S32(0), S32(source.height - 1)) * S32(source.stride);
        for (int i = -2; i <= 2; i++) {
            s32v column = CLAMP(x + x + S32(i), S32(0), S32(source.width - 1));
            s32v pixel = to_s32(wrap_s16(gather_u16(source.data, row + column + column)));
            sum += pixel * S32(binomial_weight(2, i) * binomial_weight(2, j));
        }
    }
    return to_s16(sum >> S32(8));
}

/* 1 4 6 4 1 over pixels with zeros between them is 0 1 3 3 1 over pixels that are doubled. */
INLINE s32v upsample_row(const s16v p[5])
{
    return to_s32(p[1]) + to_s32(p[4]) + (to_s32(p[2]) + to_s32(p[3])) * S32(3);
}

INLINE s16v upsample_column(const s32v rows[5])
{
    return wrap_s16(((rows[1] + rows[4] + (rows[2] + rows[3]) * S32(3)) >> S32(8)) * S32(4));
}

/* The same for U8 pixels, whose sums fit 16 bits and whose details cannot saturate. */
INLINE u16v upsample_row_u8(const u8v p[5])
{
    return to_u16(p[1]) + to_u16(p[4]) + (to_u16(p[2]) + to_u16(p[3])) * U16(3);
}

INLINE s16v upsample_column_u8(const u16v rows[5])
{
    return to_s16(((rows[1] + rows[4] + (rows[2] + rows[3]) * U16(3)) >> U16(8)) * U16(4));
}

INLINE s16v laplacian_detail_u8(u8v level, s16v upsampled)
{
    return to_s16(level) - upsampled;
}

INLINE s16v laplacian_detail(s16v level, s16v upsampled)
{
    return sat_s16(to_s32(level) - to_s32(upsampled));
}

INLINE s16v laplacian_restore(s16v detail, s16v upsampled)
{
    return sat_s16(to_s32(detail) + to_s32(upsampled));
}

INLINE u8v laplacian_to_u8(s16v pixel)
{
    return sat_u8(pixel);
}
