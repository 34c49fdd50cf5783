/* Settings for PoCL, the CPU driver. It reads them as it starts; the user's own stand if they can
 * work. */
#pragma once

/* For any command. */
void pocl_configure(void);

/* For a process that is the only one to run graphs. */
void pocl_place_threads(void);
