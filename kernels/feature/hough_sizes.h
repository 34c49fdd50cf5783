/* For both hough.c and its OpenCL C. */
enum {
    ANGLE_BITS = 12,  /* enough to number the angles */
    BITS_MARGIN = 33, /* words at each end of a row of hough_corridor.cl's copies of the image */
};
