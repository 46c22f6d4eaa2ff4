/* The instructions of Lua 5.4's virtual machine, as far as koth needs them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum opcode {
    OP_LOADFALSE = 5,
    OP_LFALSESKIP = 6, /* loads false, and skips the next instruction */
    OP_MODK = 25,
    OP_IDIVK = 28,
    OP_MOD = 37,
    OP_IDIV = 40,
    OP_MMBIN = 46, /* these three follow arithmetic, which skips them unless it fails */
    OP_MMBINK = 48,
    OP_CLOSE = 54,
    OP_JMP = 56,
    OP_FIRST_TEST = 57, /* each test is followed by a jump, which it takes or skips */
    OP_LAST_TEST = 67,
    OP_CALL = 68,
    OP_TAILCALL = 69,
    OP_RETURN = 70,
    OP_RETURN1 = 72,
    OP_FORLOOP = 73,
    OP_FORPREP = 74,
    OP_TFORPREP = 75, /* goes on to run its OP_TFORCALL, and that its OP_TFORLOOP */
    OP_TFORCALL = 76,
    OP_TFORLOOP = 77,
    OP_SETLIST = 78,
    OP_VARARGPREP = 81,
    OP_EXTRAARG = 82,
};

/* From the lowest bit: the opcode (7 bits), and A (8), k (1), B (8), C (8); or A, Bx (17); or sJ.
 */
enum { A_SHIFT = 7, BX_SHIFT = 15, B_SHIFT = 16, C_SHIFT = 24 };
enum { MOST_C = 255, MOST_BX = (1 << 17) - 1, SJ_BIAS = (1 << 24) - 1 };

static inline enum opcode opcode_of(uint32_t instruction)
{
    return (enum opcode)(instruction & 0x7f);
}

static inline bool is_among(uint32_t instruction, enum opcode first, enum opcode last)
{
    return opcode_of(instruction) >= first && opcode_of(instruction) <= last;
}

static inline int b_of(uint32_t instruction)
{
    return (int)(instruction >> B_SHIFT & 0xff);
}

static inline int c_of(uint32_t instruction)
{
    return (int)(instruction >> C_SHIFT);
}

static inline int bx_of(uint32_t instruction)
{
    return (int)(instruction >> BX_SHIFT);
}

static inline uint32_t with_bx(uint32_t instruction, int bx)
{
    return (instruction & ((1U << BX_SHIFT) - 1)) | (uint32_t)bx << BX_SHIFT;
}

/* A jump's distance counts from the instruction after it. */
static inline int distance_of_jump(uint32_t instruction)
{
    return (int)(instruction >> A_SHIFT) - SJ_BIAS;
}

static inline uint32_t make_jump(int distance)
{
    return OP_JMP | (uint32_t)(distance + SJ_BIAS) << A_SHIFT;
}

/* A charge is an OP_CLOSE above every register, with its amount in Bx, where Lua's own have 0. */
static inline uint32_t make_charge(int amount)
{
    return with_bx(OP_CLOSE | 0xff << A_SHIFT, amount);
}
