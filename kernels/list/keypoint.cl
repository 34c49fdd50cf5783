/* vx_keypoint_t */
struct keypoint {
    int x, y;
    float strength, scale, orientation;
    int tracking_status;
    float error;
};
