/* The s51 simulator's link to files, and a stopwatch made of Timer 0. */
#include <8051.h>
#include <stdint.h>

static volatile __xdata __at(0xffff) uint8_t simulator;

#define HAS_INPUT() (simulator = 'f', simulator)
#define GET() (simulator = 'r', simulator)
#define PUT(byte) (simulator = 'w', simulator = (byte))
#define STOP_SIMULATOR() (simulator = 's')

/* Runs the timer from high:low during a statement, then writes its 17 bits, low byte first. */
#define TIME_FROM(high, low, statement) do { \
    TMOD = 1; TH0 = (high); TL0 = (low); TF0 = 0; \
    TR0 = 1; statement; TR0 = 0; \
    PUT(TL0); PUT(TH0); PUT(TF0); \
  } while (0)
