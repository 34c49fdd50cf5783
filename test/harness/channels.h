/* Runs a reference that is written for one channel over each channel of its images and pyramids. */
#pragma once

#include "harness/operation.h"

bool has_colour(const struct call *call);
void call_for_each_channel(struct call *call);
