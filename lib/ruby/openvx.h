/* What the files of the Ruby extension share. Any function here may raise, and so not return. */
#pragma once

#include <VX/vx_ext_runvx.h>
#include <ruby.h>
#include <stdbool.h>

/* Raises OpenVX::Error, with what the library logged since the last check, unless all is well. */
void check_status(vx_status status);

/*
 * Objects are made in two steps, so that nothing can raise while a handle has no owner. `parent` is
 * the object that it is made in, and lives at least as long. wrapper_adopt() returns `self`.
 */
VALUE wrapper_new(VALUE klass, VALUE parent);
VALUE wrapper_adopt(VALUE self, void *handle);

/* Tells the collector of the library's memory behind a new object, so that it runs often enough. */
VALUE wrapper_weigh(VALUE self, size_t bytes);

/*
 * The handle, which `object` owns. Raises TypeError unless `type` is its own or VX_TYPE_REFERENCE.
 */
void *unwrap(VALUE object, vx_enum type);

/* Whether a data object's parent makes it virtual. */
bool is_graph(VALUE parent);

/* A subclass of OpenVX::Reference. */
VALUE define_reference_class(const char *name);

/* A binary string of `size` zeros. */
VALUE bytes_new(size_t size);

/* Raises ArgumentError unless the string has `size` bytes. */
void require_size(VALUE string, size_t size);

void define_graph_classes(void);
void define_image_class(void);
void define_data_classes(void);

RUBY_FUNC_EXPORTED void Init_openvx(void);
