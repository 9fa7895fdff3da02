#if defined(__i386__) && !defined(__clang__)
#pragma GCC target("sse2", "fpmath=sse")  // or floats would have more than 64 bits
#endif
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <new>
#ifndef _WIN32
#include <poll.h>
#include <sys/mman.h>
#endif

#ifdef __OPTIMIZE__
#define QUICK __attribute__((always_inline))
#else
#define QUICK
#endif
#define INLINE inline QUICK
#define APART inline __attribute__((noinline))
// Whatever follows a call of a cold function is compiled for size, so it is for rare paths alone.
#define COLD inline __attribute__((cold, noinline))
// What runs once for a row or a grid is quick enough as it is, and far quicker to compile.
#ifdef __clang__
#define SELDOM inline __attribute__((noinline, optnone))
#else
#define SELDOM inline __attribute__((noinline, optimize("O0")))
#endif
#define PURE __attribute__((pure))
#define UNROLLED _Pragma("GCC unroll 8")
#define USUALLY(x) __builtin_expect(!!(x), 1)
#define RARELY(x) __builtin_expect(!!(x), 0)
#ifndef SANITIZED
#define SANITIZED 0
#endif
