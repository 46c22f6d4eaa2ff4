/* Has glibc's malloc give memory back to the system. Elsewhere these do nothing. */
#pragma once

/* At start-up. Each large block is then mapped on its own, and unmapped when it is freed. */
void heap_keep_large_blocks_apart(void);

/* Gives back the free pages between small blocks. */
void heap_trim(void);
