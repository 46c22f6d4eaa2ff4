#include "engine/base/maths.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <dlfcn.h>
#include <math.h>
#include <sleef.h>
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
