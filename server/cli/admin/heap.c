#include "server/cli/admin/heap.h"

#include <malloc.h>

/* Naming glibc's first threshold stops it from raising that whenever a large block is freed. */
void heap_keep_large_blocks_apart(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

void heap_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
