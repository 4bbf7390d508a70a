/* The toolkit's own header, with the two families whose absence gives no compile error. */

#pragma GCC system_header /* Allows #include_next, and in C89 the comments that follow. */

#include "../property_struct.h"

#include_next <cuda_runtime.h>

#include "../../symbols.h"
