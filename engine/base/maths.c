#include "engine/base/maths.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <dlfcn.h>
#include <math.h>
#include <sleef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

double maths_sin(double x)
{
    return Sleef_cinz_sind1_u35purec(x);
}

double maths_cos(double x)
{
    return Sleef_cinz_cosd1_u35purec(x);
}

double maths_tan(double x)
{
    return Sleef_cinz_tand1_u10purec(x);
}

double maths_asin(double x)
{
    return Sleef_cinz_asind1_u10purec(x);
}

double maths_acos(double x)
{
    return Sleef_cinz_acosd1_u10purec(x);
}

double maths_exp(double x)
{
    return Sleef_cinz_expd1_u10purec(x);
}

double maths_log(double x)
{
    return Sleef_cinz_logd1_u10purec(x);
}

double maths_log2(double x)
{
    return Sleef_cinz_log2d1_u10purec(x);
}

double maths_log10(double x)
{
    return Sleef_cinz_log10d1_u10purec(x);
}

double maths_atan2(double y, double x)
{
    return Sleef_cinz_atan2d1_u35purec(y, x);
}

double maths_pow(double x, double y)
{
    return Sleef_cinz_powd1_u10purec(x, y);
}

/* Each is a whole number times a power of two, so this is a power modulo the divisor. */
double maths_long_remainder(double x, double y)
{
    int high, low;
    uint64_t dividend = (uint64_t)(frexp(fabs(x), &high) * 0x1p53);
    uint64_t divisor = (uint64_t)(frexp(fabs(y), &low) * 0x1p53);
    int gap = high - low;
    int bits_left = 0;
    while (gap >> bits_left >= 64)
        bits_left++;
    __uint128_t power = (UINT64_C(1) << (gap >> bits_left)) % divisor;
    while (bits_left-- > 0)
        power = (power * power << (gap >> bits_left & 1)) % divisor;
    return copysign(ldexp((double)(uint64_t)(power * dividend % divisor), low - 53), x);
}

/* Chipmunk2D calls these, and the linker prefers them to the C library's. For pow, see tolls.c. */
__attribute__((used)) double exp(double x)
{
    return maths_exp(x);
}

__attribute__((used)) double sin(double x)
{
    return maths_sin(x);
}

__attribute__((used)) double cos(double x)
{
    return maths_cos(x);
}

__attribute__((used)) void sincos(double x, double *sine, double *cosine)
{
    *sine = maths_sin(x);
    *cosine = maths_cos(x);
}

/* SLEEF has no call for its version. That of a shared library is in its file's real name. */
char *maths_name_library(void)
{
    static const char prefix[] = "libsleef.so.";
    Dl_info library;
    if (!dladdr(dlsym(RTLD_NEXT, "Sleef_cinz_sind1_u35purec"), &library)) /* it is linked in */
        return string_format("SLEEF %d.%d.%d", SLEEF_VERSION_MAJOR, SLEEF_VERSION_MINOR,
                             SLEEF_VERSION_PATCHLEVEL);
    char *path = realpath(library.dli_fname, NULL);
    const char *file = path_file_name(path ? path : library.dli_fname);
    char *name =
        string_format("SLEEF %s", file + (text_starts_with(file, prefix) ? strlen(prefix) : 0));
    free(path);
    return name;
}
