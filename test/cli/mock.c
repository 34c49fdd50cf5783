#include "cli/mock.h"

#include <stdlib.h>
#include <string.h>

void use_mock(void)
{
    write_text("vendors/mock.icd", build_path("mock/libmock.so"));
    scratch_setenv("OCL_ICD_VENDORS", temp_path("vendors/")); /* CUDA's loader adds no slash */
    scratch_setenv("OCL_ICD_FILENAMES", NULL);
    scratch_setenv("RUNVX_CACHE_DIR", temp_path("cache"));
    scratch_setenv("RUNVX_DEVICE", NULL);
    scratch_setenv("RUNVX_SCHEDULE", NULL);
}

int counted(struct outcome outcome, const char *name)
{
    assert_exit(outcome, 0);
    assert_contains(outcome.err, name);
    return (int)strtol(strstr(outcome.err, name) + strlen(name), NULL, 10);
}
