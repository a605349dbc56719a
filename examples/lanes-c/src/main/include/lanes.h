// Operations across the lanes of a wave, for any wave size. Every lane of the wave must make the call.
#ifndef LANES_H
#define LANES_H

// HIP must be told that these are device functions with C's names.
#ifdef __HIP__
#define LANES_API extern "C" __attribute__((device))
#else
#define LANES_API
#endif

// 32 or 64.
LANES_API int lanes_count(void);

// The calling lane's number in its wave.
LANES_API int lanes_self(void);

// The value that another lane has passed.
LANES_API int lanes_read(int value, int lane);

// The sum over all lanes.
LANES_API int lanes_sum(int value);

// The sum over this lane and those before it.
LANES_API int lanes_scan(int value);

#endif
