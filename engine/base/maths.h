/*
 * Functions that give the same bits on every CPU, for games and for bots. The C library picks its
 * code by processor, and the choices round differently. sqrt, floor and fmod are exact anywhere.
 */
#pragma once

#define MATHS_PI 3.141592653589793238462643383279502884

double maths_sin(double x);
double maths_cos(double x);
double maths_tan(double x);
double maths_asin(double x);
double maths_acos(double x);
double maths_atan2(double y, double x);
double maths_exp(double x);
double maths_log(double x);
double maths_log2(double x);
double maths_log10(double x);
double maths_pow(double x, double y);

/* fmod, for a finite x that is larger than y, and a y that is not 0. It takes no longer for a huge
 * x. */
double maths_long_remainder(double x, double y);

/* The library that is running, such as "SLEEF 3.5.1". The caller frees it. */
char *maths_name_library(void);
