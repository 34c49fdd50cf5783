/* What a wrong script is told, and where. */
#include "cli/script_case.h"

#define ANY "U008|U016|S016|RGB2|RGBA|RGB4|F032|F332"

TEST(statements)
{
    static const struct script_case cases[] = {
        {.script = "nod not a b",
         .status = 2,
         .err = "t.gdf:1:1: error: unknown statement 'nod'; did you mean 'node'?\n"},
        {.script = "data a=image:4,2,U008",
         .status = 2,
         .err = "t.gdf:1:1: error: too few words after 'data'; the form is: data NAME = "
                "DESCRIPTION[:VERB,ARGUMENT[,OPTION...]]...\n"},
        {.script = "data a : image:4,2,U008",
         .status = 2,
         .err = "t.gdf:1:8: error: expected '=' after the name, found ':'\n"},
        {.script = IMAGES "node add a a !PATTERN_BOX b",
         .status = 2,
         .err =
             "t.gdf:3:14: error: add: policy is PATTERN_BOX, expected WRAP or SATURATE\n"
             "t.gdf:3:6: note: the kernel is add(in1: " ANY " image, in2: " ANY " image, policy: "
             "!WRAP|!SATURATE, [out] out: " ANY " image)\n"},
        {.script = "exit now",
         .status = 2,
         .err = "t.gdf:1:6: error: unexpected 'now'; the form is: exit\n"},
        {.script = "set verbose yes",
         .status = 2,
         .err = "t.gdf:1:13: error: unknown value 'yes'; expected off or on\n"},
        {.script = "graph lunch",
         .status = 2,
         .err = "t.gdf:1:7: error: unknown graph command 'lunch'; did you mean 'launch'?\n"},
        {.script = "graph launch g",
         .status = 2,
         .err = "t.gdf:1:14: error: unknown graph 'g'; name one with: graph save-and-reset NAME\n"},
        {.script = IMAGES "graph auto-age a",
         .status = 2,
         .err = "t.gdf:3:16: error: 'a' is of type image, expected a delay\n"},
        {.script = "include none.gdf",
         .status = 2,
         .err = "t.gdf:1:9: error: cannot open 'none.gdf': No such file or directory\n"},
        {.script = "include t.gdf\n"
                   "include t.gdf",
         .status = 2,
         .err = "t.gdf:1:9: error: more than 100 files are nested; does one include itself?\n"},
        {.script = "type T struct:4",
         .status = 2,
         .err = "t.gdf:1:8: error: expected userstruct:BYTES, found 'struct:4'\n"},
        {.script = IMAGES, .status = 2, .err = "t.gdf: error: the graph has no nodes\n"},
    };
    RUN_CASES(cases);
}

TEST(descriptions)
{
    static const struct script_case cases[] = {
        {.script = "data a = imgae:4,2,U008",
         .status = 2,
         .err = "t.gdf:1:10: error: unknown kind of object 'imgae'; did you mean 'image'?\n"},
        {.script = "data größe = image:4,0,U008",
         .status = 2,
         .err = "t.gdf:1:22: error: the height is '0', expected an integer from 1 to 262144\n"},
        {.script = "data a = image:4,2,VIRT",
         .status = 2,
         .err = "t.gdf:1:20: error: only a virtual object can have the format VIRT\n"},
        {.script = IMAGES "data a = scalar:INT32,0",
         .status = 2,
         .err = "t.gdf:3:6: error: 'a' is already declared\n"
                "t.gdf:1:6: note: 'a' was declared here\n"},
        {.script = "data s = scalar:INT32,abc",
         .status = 2,
         .err = "t.gdf:1:23: error: the value is 'abc', expected an integer from -2147483648 to "
                "2147483647\n"},
        {.script = "data s = scalar:KEYPOINT,0",
         .status = 2,
         .err = "t.gdf:1:17: error: a scalar cannot hold a KEYPOINT; use an array\n"},
        {.script = "data s = scalar:INT32,0:RAED,f",
         .status = 2,
         .err = "t.gdf:1:25: error: unknown verb 'RAED'; did you mean 'read'?\n"},
        {.script = "data s = scalar:INT32,0:READ,f,ascii",
         .status = 2,
         .err = "t.gdf:1:32: error: read of 's' has no option 'ascii'; it takes none\n"},
        {.script = "data t = threshold:BINARY,U008,U008:WRITE,f",
         .status = 2,
         .err = "t.gdf:1:37: error: threshold 't' has no WRITE; it takes init or read\n"},
        {.script = "data t = threshold:BINARY,U008,U008:INIT,2147483648",
         .status = 2,
         .err = "t.gdf:1:42: error: the value is '2147483648', expected an integer from "
                "-2147483648 to 2147483647\n"},
        {.script = "data t = threshold:RANGE,U008,U008:INIT,2",
         .status = 2,
         .err = "t.gdf:1:41: error: 't' is given 1 value(s), but a RANGE threshold takes two: "
                "INIT,LOW,HIGH\n"},
        {.script = "data t = threshold:UP,U008,U008",
         .status = 2,
         .err = "t.gdf:1:20: error: unknown threshold type 'UP'; expected one of BINARY, RANGE\n"},
        {.script = "data v = image-virtual:4,2,U008:WRITE,f",
         .status = 2,
         .err = "t.gdf:1:33: error: cannot write 'v', which is virtual; declare it as a real "
                "image, or run with -disable-virtual\n"},
    };
    RUN_CASES(cases);
}

#define BITS     "U008|U016|S016|RGB2|RGBA|RGB4|U001"
#define NOT_NOTE "note: the kernel is not(input: " BITS " image, [out] output: " BITS " image)"

TEST(nodes)
{
    static const struct script_case cases[] = {
        {.script = IMAGES "node nto a b",
         .status = 2,
         .err = "t.gdf:3:6: error: unknown kernel 'nto'; did you mean 'not'?\n"},
        {.script = IMAGES "node com.amd.openvx.Not_U8_U8 b a",
         .status = 2,
         .err = "t.gdf:3:6: error: 'com.amd.openvx.Not_U8_U8' is internal to AMD's OpenVX, which "
                "makes such kernels out of the standard ones; use the standard kernel ('runvx "
                "kernels' lists them)\n"},
        {.script = IMAGES "node not a c",
         .status = 2,
         .err = "t.gdf:3:12: error: unknown object 'c'; declare it first, with: data NAME = ...\n"},
        {.script = IMAGES "node not a $1",
         .status = 2,
         .err = "t.gdf:3:12: error: '$1' was not given; describe it on the command line, after "
                "the script\n"},
        {.script = IMAGES "node add a a !SATURAT b",
         .status = 2,
         .err = "t.gdf:3:15: error: unknown enum 'SATURAT'; did you mean 'SATURATE'?\n"},
        {.script = IMAGES "node not a",
         .status = 2,
         .err = "t.gdf:3:6: error: not: argument 2 (output) is required\n"
                "t.gdf:3:6: " NOT_NOTE "\n"},
        {.script = IMAGES "node not a b a",
         .status = 2,
         .err = "t.gdf:3:14: error: not takes at most 2 argument(s), but is given 3\n"
                "t.gdf:3:6: " NOT_NOTE "\n"},
        {.script = IMAGES "node not \\\n"
                          " !WRAP b",
         .status = 2,
         .err = "t.gdf:4:2: error: not: argument 1 (input) is the scalar '!WRAP', expected type "
                "image\n"
                "t.gdf:3:6: " NOT_NOTE "\n"},
        {.script = IMAGES "node not a[0] b",
         .status = 2,
         .err = "t.gdf:3:12: error: only a pyramid or a delay has an index, not this image\n"},
        {.script = IMAGES "data d = delay:a,2\n"
                          "node not d[1] b",
         .status = 2,
         .err = "t.gdf:4:12: error: the delay slot is '1', expected an integer from -1 to 0\n"},
        {.script = IMAGES "data p = pyramid:2,half,8,4,U008\n"
                          "node not p[2] b",
         .status = 2,
         .err = "t.gdf:4:12: error: the pyramid level is '2', expected an integer from 0 to 1\n"},
        {.script = IMAGES "node not a b attr:border_mode:WRAP",
         .status = 2,
         .err = "t.gdf:3:31: error: unknown border mode 'WRAP'; expected one of UNDEFINED, "
                "CONSTANT, REPLICATE, MIRROR\n"},
        {.script = "data v = image-virtual:4,2,U008\n"
                   "graph reset\n"
                   "node not v v2",
         .status = 2,
         .err =
             "t.gdf:3:10: error: unknown object 'v'; a virtual object's name ends when its "
             "graph is saved or reset\n"
             "t.gdf:3:12: error: unknown object 'v2'; declare it first, with: data NAME = ...\n"},
    };
    RUN_CASES(cases);
}

TEST(check_finds_several_errors_and_none_that_follow)
{
    static const struct script_case cases[] = {
        {.arguments = "check t.gdf",
         .script = IMAGES "data rgb = image:4,2,RGB2\n"
                          "data v = image-virtual:0,0,U008\n"
                          "data lost = image:4,x,U008\n"
                          "data s = scalar:INT32,0:READ,none.txt\n"
                          "node\tnto a v\n"
                          "node not v b\n"
                          "node not lost a\n"
                          "data c = image:4,2,U008\n"
                          "node equalize_histogram rgb c\n",
         .status = 2,
         .out = "t.gdf: 4 error(s), 0 warning(s)\n",
         .err =
             "t.gdf:5:21: error: the height is 'x', expected an integer from 1 to 262144\n"
             "    data lost = image:4,x,U008\n"
             "                        ^\n"
             "t.gdf:7:6: error: unknown kernel 'nto'; did you mean 'not'?\n"
             "    node\tnto a v\n"
             "        \t^\n"
             "t.gdf:11:25: error: equalize_histogram: input 'rgb' is RGB2, expected U008; extract a "
             "channel first\n"
             "    node equalize_histogram rgb c\n"
             "                            ^\n"
             "t.gdf:11:6: note: the kernel is equalize_histogram(input: U008 image, [out] output: U008 "
             "image)\n"
             "t.gdf:6:30: error: cannot open 'none.txt': No such file or directory\n"
             "    data s = scalar:INT32,0:READ,none.txt\n"
             "                                 ^\n"},
        {.arguments = "check t.gdf",
         .script = NOT "data s = scalar:INT32,0:WRITE,s.txt\n",
         .out = "t.gdf: 0 error(s), 0 warning(s)\n"},
    };
    RUN_CASES(cases);
    assert_false(file_exists("s.txt"));
}
