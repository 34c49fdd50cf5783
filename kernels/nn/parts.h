/* For both weighted.c and pack.cl. */

/* Elements of 16 bits are multiplied a byte at a time, so that every sum fits 32 bits. */
enum part {
    PART_WHOLE,
    PART_LOW,
    PART_HIGH,
};
