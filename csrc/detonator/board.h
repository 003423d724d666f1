/* Masks of squares on the 5x5 grid. The twin is board.py. */
#ifndef DETONATOR_BOARD_H
#define DETONATOR_BOARD_H

#include <stdint.h>

enum { SIDE = 5, SQUARES = 25 };
enum { EVERYWHERE = 0x1ffffff, WEST_EDGE = 0x108421, EAST_EDGE = WEST_EDGE << 4 };

static inline uint32_t only(int square) { return (uint32_t)1 << square; }
static inline int has(uint32_t squares, int square) { return squares >> square & 1; }

static inline uint32_t north(uint32_t squares) { return squares >> SIDE; }
static inline uint32_t east(uint32_t squares) { return (squares & ~(uint32_t)EAST_EDGE) << 1; }
static inline uint32_t south(uint32_t squares) { return squares << SIDE & EVERYWHERE; }
static inline uint32_t west(uint32_t squares) { return (squares & ~(uint32_t)WEST_EDGE) >> 1; }

static inline uint32_t around(uint32_t squares) {
    return north(squares) | east(squares) | south(squares) | west(squares);
}

static inline int count_of(uint32_t squares) {
    squares -= squares >> 1 & 0x55555555u;
    squares = (squares & 0x33333333u) + (squares >> 2 & 0x33333333u);
    return (int)(((squares + (squares >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

static inline int lesser(int one, int other) { return one < other ? one : other; }

#endif
