/* The toolkit's own header. nvcc's last pass reads it, and must not define the struct again. */

#pragma GCC system_header /* Allows #include_next, and in C89 the comments that follow. */

#include "../property_struct.h"

#include_next <builtin_types.h>
