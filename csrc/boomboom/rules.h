/* The rules of boom-boom. */

typedef struct {
    Bits own, other;
} Position;

INLINE Position position_from_bytes(const uint8_t *own, const uint8_t *other) {
    return (Position){from_bytes(own), from_bytes(other)};
}

INLINE Bits empty_squares(Bits everywhere, Position position) {
    return without(everywhere, either(position.own, position.other));
}

INLINE Bits legal_moves(Bits everywhere, Position position) {
    Bits empty = empty_squares(everywhere, position);
    Bits places = without(empty, around(position.other));
    return either(places, both(position.own, around(empty)));
}

/* The mover's pieces once the chain has run its course. */
INLINE Bits explode(Bits everywhere, Position position, Bits piece) {
    Bits wave = both(around(piece), everywhere);
    do {
        position.own = either(position.own, wave);
        position.other = without(position.other, wave);
        wave = both(around(wave), position.other);
    } while (any(wave));
    return position.own;
}

/* The position after a legal move, as the next player sees it. */
INLINE Position play(Bits everywhere, Position position, int square) {
    Bits piece = only(square);
    if (!overlap(piece, position.own))
        return (Position){position.other, either(position.own, piece)};
    Bits mine = explode(everywhere, position, piece);
    return (Position){without(position.other, mine), mine};
}
