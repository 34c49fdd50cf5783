# Turns .cl files into C. With emit=
#   texts         each file as `const char cl_source_NAME[]`, or a .gdf as it is, as gdf_source_NAME
#   functions     the same, and a `struct cl_function cl_NAME` for each kernel and for each
#                 INLINE function that returns a lane type; `cl_sources` lists the texts
#   declarations  the header for those
#
# A text is a byte array, since C11 promises only 4,095 characters in a literal. It has its
# `#include "family/file.cl"` lines (from kernels/) filled in, a guard against being pasted twice,
# and #line markers, so that a driver's complaint points at the real file.

function identifier(path) {
    sub(/\.cl$/, "", path)
    sub(/^(kernels|lib\/emit|lib\/cl)\//, "", path)
    gsub(/[^A-Za-z0-9]/, "_", path)
    return path
}

function print_bytes(line,    i, bytes) {
    for (i = 1; i <= length(line); i++)
        bytes = bytes code[substr(line, i, 1)] ","
    print bytes "10,"
}

function print_file(path,    line, number, status, part) {
    print_bytes("#ifndef INCLUDED_" identifier(path))
    print_bytes("#define INCLUDED_" identifier(path))
    print_bytes("#line 1 \"" path "\"")
    while ((status = getline line <path) > 0) {
        number++
        if (line ~ /^#include "/) {
            split(line, part, "\"")
            print_file("kernels/" part[2])
            line = "#line " (number + 1) " \"" path "\""
        }
        if (line ~ /[^ -~]/)
            fail(path ":" number ": only printable ASCII can be embedded")
        print_bytes(line)
    }
    if (status < 0)
        fail(path ": cannot be read")
    close(path)
    print_bytes("#endif")
}

function print_plain(path,    line, name) {
    name = path
    gsub(/^.*\/|\.gdf$/, "", name)
    print "const char gdf_source_" name "[] = {"
    while ((getline line <path) > 0)
        print_bytes(line)
    close(path)
    print "0};"
}

function fail(message) {
    print message >"/dev/stderr"
    exit 1
}

BEGIN {
    for (i = 32; i < 127; i++)
        code[sprintf("%c", i)] = i
    if (emit == "declarations")
        print "#pragma once"
    print "#include \"ir/ir.h\""
}

FILENAME ~ /\.gdf$/ {
    if (FNR == 1)
        print_plain(FILENAME)
    next
}

FNR == 1 && emit != "declarations" {
    print "const char cl_source_" identifier(FILENAME) "[] = {"
    print_file(FILENAME)
    print "0};"
    sources = sources "cl_source_" identifier(FILENAME) ", "
}

emit != "texts" && /^(INLINE [usf](8|16|32)v|kernel void) [a-z0-9_]+\(/ {
    name = substr($3, 1, index($3, "(") - 1)
    lane = $1 == "kernel" ? "0" : "LANE_" toupper(substr($2, 1, length($2) - 1))
    if (emit == "declarations")
        print "extern const struct cl_function cl_" name ";"
    else
        printf "const struct cl_function cl_%s = {\"%s\", cl_source_%s, %s, NULL};\n",
               name, name, identifier(FILENAME), lane
}

END {
    if (emit == "declarations")
        print "extern const char *const cl_sources[];"
    if (emit == "functions")
        print "const char *const cl_sources[] = {" sources "NULL};"
}
