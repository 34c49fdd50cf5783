#include "cli/mock.h"

void use_mock(void)
{
    write_text("vendors/mock.icd", build_path("mock/libmock.so"));
    scratch_setenv("OCL_ICD_VENDORS", temp_path("vendors/")); /* CUDA's loader adds no slash */
    scratch_setenv("OCL_ICD_FILENAMES", NULL);
    scratch_setenv("RUNVX_CACHE_DIR", temp_path("cache"));
    scratch_setenv("RUNVX_DEVICE", NULL);
    scratch_setenv("RUNVX_SCHEDULE", NULL);
}
