# Lists every `const struct op op_NAME = {` of the given C files as op_registry.

/^const struct op op_[a-z0-9_]+ = / { ops[count++] = $4 }

END {
    print "#include \"op/op.h\"\n"
    for (i = 0; i < count; i++)
        print "extern const struct op " ops[i] ";"
    print "\nconst struct op *const op_registry[] = {"
    for (i = 0; i < count; i++)
        print "    &" ops[i] ","
    print "    NULL,\n};"
}
