/* Puts charges into one function's code, so that every way through it pays just what it runs. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/sandbox/counter/instruction.h"

/* One of the function's instructions. */
struct slot {
    uint32_t instruction;
    int line;

    int prepaid; /* on arriving here, by whatever way */
    int charge;  /* to be paid just before it, or 0 */
    int place;   /* in the new code: of the charge, if it has one */
};

/*
 * Given `instruction` and `line`, it sets the rest and appends the new code. There must be a zeroed
 * slot after the last, whose `place` becomes the new length. `is_zero` tells which
 * constants are the integer 0. False if it cannot be done.
 */
bool charges_insert(struct slot slots[], int count, const bool is_zero[MOST_C + 1],
                    struct buffer *code);
