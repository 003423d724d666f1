/* How a set of squares on a large board lies in memory.
 *
 * A word holds three rows of 20 bits. The last bit of a row is never a square, so a sideways
 * shift needs no mask and no carry between words. */

#define WORDS 7
#define STRIDE 20
#define SQUARES_PER_WORD (3 * STRIDE)
