INLINE u8v hough_point(u8v pixel)
{
    return SELECT(pixel != U8(0), U8(255), U8(0));
}
