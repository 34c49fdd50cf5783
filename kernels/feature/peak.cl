/* The suppression rule for corners: of equal neighbours, the last in raster order wins. */
#define IS_PEAK(p) \
    (p[4] >= MAX(MAX(p[0], p[1]), MAX(p[2], p[3])) && p[4] > MAX(MAX(p[5], p[6]), MAX(p[7], p[8])))
