/* PNG files, made chunk by chunk. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* Starts a.png, with 8 bits a sample. */
FILE *begin_png(uint32_t width, uint32_t height, uint8_t colour_type);

void put_chunk(FILE *file, const char *type, const void *bytes, size_t size);

/* Each row starts with the number of its filter. */
void end_png(FILE *file, const void *rows, size_t size);
