#pragma once

#include "suite/config.h"

/* Reads the file at `config->path` into the config, and goes on after a fault. */
enum status config_read(struct config *config, struct place place);
