"""Each kernel alone, beside OpenCV's function for it, which writes to arrays made beforehand."""

import cv2
import numpy as np

from cases import Case
from operands import LEVELS, Operands
from workloads import INVERSE, REPLICATE, TILT, Image

SQUARE3, SQUARE5 = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)
KEYSTONE = np.vstack([TILT, [2**-16, 2**-15, 1]])
SHARPEN = np.array([[-1, -2, -1], [-2, 28, -2], [-1, -2, -1]])
CORNER_STRENGTH = 1e-5
FAST = cv2.FastFeatureDetector.create(30)


def initial(matrix: Image) -> str:
    return "INIT,{" + ";".join(np.format_float_positional(v, trim="-") for v in matrix.flat) + "}"


ZERO, THREE, FIVE = (f"scalar:INT32,{value}" for value in (0, 3, 5))
QUARTER, UNITY = "scalar:FLOAT32,0.25", "scalar:FLOAT32,1"
BLACK_BORDER = "attr:border_mode:CONSTANT,0"
MEDIAN = "!0x16000"  # AMD's runvx has no name for it
MASK5 = f"matrix:UINT8,5,5:{initial(SQUARE5 * 255)}"
NEAREST_EVEN = "!SATURATE !ROUND_POLICY_TO_NEAREST_EVEN"
HARRIS = (
    f"$a scalar:FLOAT32,{CORNER_STRENGTH:f} scalar:FLOAT32,10 scalar:FLOAT32,0.04 {THREE} {THREE} "
    ">array:KEYPOINT,50000"
)
FLOW = (
    "$pyramid_a $pyramid_b $points $points >array:KEYPOINT,500 !CRITERIA_BOTH "
    "scalar:FLOAT32,0.01 scalar:UINT32,20 scalar:BOOL,0 scalar:SIZE,9"
)


def float_gradients(d: Operands) -> tuple[Image, Image]:
    """OpenCV has no magnitude or phase of integers."""
    np.copyto(d.fx, d.gx)
    np.copyto(d.fy, d.gy)
    return d.fx, d.fy


def magnitude(d: Operands) -> Image:
    np.copyto(d.s16, cv2.magnitude(*float_gradients(d), d.f32), "unsafe")
    return d.s16


def phase(d: Operands) -> Image:
    return cv2.convertScaleAbs(cv2.phase(*float_gradients(d), d.f32), d.u8, 128 / np.pi)


def accumulate_square(d: Operands) -> Image:
    return cv2.add(d.s16, cv2.multiply(d.a, d.a, d.spare_s16, 1 / 16, cv2.CV_16S), d.s16)


def copy(d: Operands) -> Image:
    np.copyto(d.u8, d.a)
    return d.u8


def gaussian_pyramid(d: Operands) -> Image:
    level = copy(d)
    for below in (d.half, *d.lower_levels):
        level = cv2.pyrDown(level, below)
    return level


def odd_level(image: Image, level: int) -> Image:
    """AMD's pyramids keep the odd rows and columns, where ours and OpenCV's keep the even."""
    for _ in range(level):
        image = cv2.GaussianBlur(image, (5, 5), 0)[1::2, 1::2]
    return image


def odd_detail(d: Operands) -> Image:
    return cv2.subtract(d.a, cv2.pyrUp(odd_level(d.a, 1)), dtype=cv2.CV_16S)


def match_template(d: Operands) -> Image:
    scores = cv2.matchTemplate(d.a, d.patch, cv2.TM_CCORR_NORMED, d.match_scores)
    return cv2.multiply(scores, np.array([32768.0]), d.matches, dtype=cv2.CV_16S)


def laplacian_pyramid(d: Operands) -> Image:
    blurred = cv2.pyrUp(cv2.pyrDown(d.a, d.half), d.u8)
    return cv2.subtract(d.a, blurred, d.s16, dtype=cv2.CV_16S)


def laplacian_reconstruct(d: Operands) -> Image:
    return cv2.add(cv2.pyrUp(d.small, d.spare_u8), d.residue, d.u8, dtype=cv2.CV_8U)


def harris(d: Operands) -> Image:
    quality = CORNER_STRENGTH / d.strongest_corner
    return cv2.goodFeaturesToTrack(d.a, 0, quality, 10, useHarrisDetector=True, k=0.04)


# fmt: off
VISION = [
    Case("absdiff", "$a $b >$u8", lambda d: cv2.absdiff(d.a, d.b, d.u8)),
    Case("accumulate", "$a >$s16", lambda d: cv2.add(d.s16, d.a, d.s16, dtype=cv2.CV_16S)),
    Case("accumulate_square", "$a scalar:UINT32,4 >$s16", accumulate_square, 1),
    Case("accumulate_weighted", f"$a {QUARTER} >$u8", lambda d: cv2.addWeighted(d.a, 0.25, d.u8, 0.75, 0, d.u8), 1),
    Case("add", "$a $b !SATURATE >$u8", lambda d: cv2.add(d.a, d.b, d.u8)),
    Case("and", "$a $b >$u8", lambda d: cv2.bitwise_and(d.a, d.b, d.u8)),
    Case("box_3x3", "$a >$u8", lambda d: cv2.blur(d.a, (3, 3), d.u8, borderType=REPLICATE), 1),
    Case("canny_edge_detector", f"$a threshold:RANGE,U008,U008:INIT,70,140 {THREE} !NORM_L1 >$u8", lambda d: cv2.Canny(d.a, 70, 140, d.u8), share=0.03),
    Case("channel_combine", "$a $b $c $a >$rgba", lambda d: cv2.merge([d.a, d.b, d.c, d.a], d.rgba)),
    Case("channel_extract", "$rgb !CHANNEL_G >$u8", lambda d: cv2.extractChannel(d.rgb, 1, d.u8)),
    # OpenCV has BT.601 in a restricted range, where OpenVX has BT.709 in the full one.
    Case("color_convert", "$rgb >image:$w,$h,IYUV", lambda d: cv2.cvtColor(d.rgb, cv2.COLOR_RGB2YUV_I420, d.i420)[: d.size[1]], 24),
    Case("convertdepth", f"$gx >$u8 !SATURATE {ZERO}", lambda d: cv2.add(d.gx, np.zeros(1), d.u8, dtype=cv2.CV_8U)),
    Case("custom_convolution", f"$a convolution:3,3:{initial(SHARPEN)}:scale,16 >$u8", lambda d: cv2.filter2D(d.a, -1, SHARPEN / 16, d.u8), 1, 0.001),
    Case("dilate_3x3", "$a >$u8", lambda d: cv2.dilate(d.a, SQUARE3, d.u8)),
    Case("equalize_histogram", "$a >$u8", lambda d: cv2.equalizeHist(d.a, d.u8), 1),
    Case("erode_3x3", "$a >$u8", lambda d: cv2.erode(d.a, SQUARE3, d.u8)),
    Case("fast_corners", "$a scalar:FLOAT32,30 scalar:BOOL,1 >array:KEYPOINT,100000", lambda d: np.asarray(cv2.KeyPoint.convert(FAST.detect(d.a))), 1, 0.25),
    Case("gaussian_3x3", "$a >$u8", lambda d: cv2.GaussianBlur(d.a, (3, 3), 0, d.u8, borderType=REPLICATE), 1),
    Case("gaussian_pyramid", "$a >$pyramid", gaussian_pyramid, 3, 0.01, amd_gives=lambda d: odd_level(d.a, LEVELS - 1)),
    Case("halfscale_gaussian", f"$a >$half {FIVE}", lambda d: cv2.pyrDown(d.a, d.half), 1, amd_gives=lambda d: odd_level(d.a, 1)),
    Case("harris_corners", HARRIS, harris, 2, 0.25),
    Case("histogram", "$a >distribution:256,0,256", lambda d: cv2.calcHist([d.a], [0], None, [256], [0, 256])),
    Case("integral_image", "$a >image:$w,$h,U032", lambda d: cv2.integral(d.a, d.sums)[1:, 1:]),
    Case("laplacian_pyramid", "$a >$detail $half", laplacian_pyramid, 5, 0.01, amd_gives=odd_detail),
    Case("laplacian_reconstruct", "$residue $small >$u8", laplacian_reconstruct, 5, 0.01),
    Case("magnitude", "$gx $gy >$s16", magnitude, 1),
    Case("mean_stddev", f"$a >{UNITY} >{UNITY}", lambda d: cv2.meanStdDev(d.a), 0.01),
    Case("median_3x3", "$a >$u8", lambda d: cv2.medianBlur(d.a, 3, d.u8)),
    Case("minmaxloc", "$a >scalar:UINT8,0 >scalar:UINT8,0 array:COORDINATES2D,1 array:COORDINATES2D,1", lambda d: cv2.minMaxLoc(d.a)[:2]),
    Case("multiply", f"$a $b scalar:FLOAT32,0.00390625 {NEAREST_EVEN} >$u8", lambda d: cv2.multiply(d.a, d.b, d.u8, 1 / 256), 1),
    Case("non_linear_filter", f"{MEDIAN} $a {MASK5} >$u8", lambda d: cv2.medianBlur(d.a, 5, d.u8)),
    Case("not", "$a >$u8", lambda d: cv2.bitwise_not(d.a, d.u8)),
    # OpenCV's takes no pyramids from Python, so it is met in the flow and tracker graphs.
    Case("optical_flow_pyr_lk", FLOW, None, 1, 0.1),
    Case("or", "$a $b >$u8", lambda d: cv2.bitwise_or(d.a, d.b, d.u8)),
    Case("phase", "$gx $gy >$u8", phase, 1, 0.01),
    Case("remap", f"$a $lens !BILINEAR >$u8 {BLACK_BORDER}", lambda d: cv2.remap(d.a, *d.lens, cv2.INTER_LINEAR, d.u8), 2, 0.01),
    Case("scale_image", "$a >$reduced !BILINEAR", lambda d: cv2.resize(d.a, d.reduced.shape[::-1], d.reduced), 2, 0.01),
    Case("sobel_3x3", "$a >$s16 >$s16", lambda d: cv2.spatialGradient(d.a, d.s16, d.spare_s16)),
    Case("subtract", "$a $b !SATURATE >$u8", lambda d: cv2.subtract(d.a, d.b, d.u8)),
    Case("table_lookup", "$a $lut >$u8", lambda d: cv2.LUT(d.a, d.lut, d.u8)),
    Case("threshold", "$a threshold:BINARY,U008,U008:INIT,128 >$u8", lambda d: cv2.threshold(d.a, 128, 255, cv2.THRESH_BINARY, d.u8)[1]),
    Case("warp_affine", f"$a matrix:FLOAT32,2,3:{initial(TILT.T)} !BILINEAR >$u8 {BLACK_BORDER}", lambda d: cv2.warpAffine(d.a, TILT, d.size, d.u8, INVERSE), 2, 0.01),
    Case("warp_perspective", f"$a matrix:FLOAT32,3,3:{initial(KEYSTONE.T)} !BILINEAR >$u8 {BLACK_BORDER}", lambda d: cv2.warpPerspective(d.a, KEYSTONE, d.size, d.u8, INVERSE), 2, 0.01),
    Case("weighted_average", f"$a {QUARTER} $b >$u8", lambda d: cv2.addWeighted(d.a, 0.25, d.b, 0.75, 0, d.u8), 1),
    Case("xor", "$a $b >$u8", lambda d: cv2.bitwise_xor(d.a, d.b, d.u8)),
]

# Enhanced vision and tensors, where OpenCV has the same operation. AMD's runvx has none on a CPU.
OTHERS = [
    Case("bilateral_filter", f"$ta {FIVE} scalar:FLOAT32,3 scalar:FLOAT32,20 >$t8", lambda d: cv2.bilateralFilter(d.ta, 5, 20, 3, d.u8), 1, amd=False),
    Case("copy", "$a >$u8", copy, amd=False),
    Case("match_template", "$a $patch !COMPARE_CCORR_NORM >$matches", match_template, 2, 0.01, amd=False),
    Case("max", "$a $b >$u8", lambda d: cv2.max(d.a, d.b, d.u8), amd=False),
    Case("min", "$a $b >$u8", lambda d: cv2.min(d.a, d.b, d.u8), amd=False),
    Case("org.runvx.reduce", "$fa !REDUCE_SUM scalar:INT32,1 >$column_sums", lambda d: cv2.reduce(d.fa, 0, cv2.REDUCE_SUM, d.column_sums), amd=False),
    Case("tensor_add", "$fa $fb !SATURATE >$f32", lambda d: cv2.add(d.fa, d.fb, d.f32), amd=False),
    Case("tensor_convert_depth", f"$fa !SATURATE {UNITY} scalar:FLOAT32,0 >$t8", lambda d: cv2.convertScaleAbs(d.fa, d.u8), amd=False),
    Case("tensor_matrix_multiply", "$square $square null scalar:TENSOR_MATRIX_MULTIPLY_PARAMS,{0,0,0} >$product", lambda d: cv2.gemm(d.square, d.square, 1, np.empty(0, np.float32), 0, d.product), 0.01, amd=False),
    Case("tensor_multiply", f"$fa $fb {UNITY} {NEAREST_EVEN} >$f32", lambda d: cv2.multiply(d.fa, d.fb, d.f32), amd=False),
    Case("tensor_subtract", "$fa $fb !SATURATE >$f32", lambda d: cv2.subtract(d.fa, d.fb, d.f32), amd=False),
    Case("tensor_table_lookup", "$ta $lut >$t8", lambda d: cv2.LUT(d.ta, d.lut, d.u8), amd=False),
    Case("tensor_transpose", "$fa >$turned scalar:SIZE,0 scalar:SIZE,1", lambda d: cv2.transpose(d.fa, d.turned), amd=False),
]
# fmt: on
