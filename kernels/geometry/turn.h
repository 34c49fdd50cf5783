#pragma once

#define BLOCK 16 /* the side of what turn.cl transposes at once */
#define BAND  64 /* the rows that one of its work-items writes; the last takes what is over */
