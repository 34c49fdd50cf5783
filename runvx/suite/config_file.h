#pragma once

#include "suite/config.h"

/* Reads the file at `config->path` into the config, which keeps what was read before a fault. */
enum status config_read(struct config *config, struct place place);
