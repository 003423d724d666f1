/* Plain UCT with random playouts, on boards of up to 8x8. */
#include <math.h>
#include <stddef.h>
#include <time.h>

#include "small.h"

enum { MAX_NODES = 1 << 22, ROUNDS_BETWEEN_CLOCKS = 256 };
static const float EXPLORATION = 1.0f;

typedef struct Node {
    uint64_t move, untried;
    struct Node *child, *sibling;
    float wins, visits; /* of the player who made `move` */
} Node;

static Node nodes[MAX_NODES];
static int node_count;

static Node *most_promising(const Node *parent) {
    Node *best = NULL;
    float best_promise = -1, log_visits = logf(parent->visits);
    for (Node *node = parent->child; node; node = node->sibling) {
        float promise = node->wins / node->visits + EXPLORATION * sqrtf(log_visits / node->visits);
        if (promise > best_promise) best = node, best_promise = promise;
    }
    return best;
}

/* One round below this node. Returns whether the player to move there won it. */
static bool descend(uint64_t board, Node *node, State state, uint64_t *random) {
    bool won = false;
    if (node->untried) {
        uint64_t move = random_bit(node->untried, random);
        state = after(board, state, move);
        won = !wins_random_game(board, state, random);
        nodes[node_count] = (Node){move, moves_of(board, state), NULL, node->child, won, 1};
        node->child = &nodes[node_count++];
        node->untried ^= move;
    } else if (node->child) {
        Node *child = most_promising(node);
        won = !descend(board, child, after(board, state, child->move), random);
    }
    node->wins += !won;
    node->visits++;
    return won;
}

int uct_square(uint64_t board, uint64_t own, uint64_t other, double seconds, uint64_t seed) {
    State state = {own, other};
    Node root = {.untried = moves_of(board, state)};
    clock_t deadline = clock() + (clock_t)(seconds * CLOCKS_PER_SEC);
    node_count = 0;
    do {
        for (int i = 0; i < ROUNDS_BETWEEN_CLOCKS; i++) descend(board, &root, state, &seed);
    } while (clock() < deadline && node_count + ROUNDS_BETWEEN_CLOCKS <= MAX_NODES);
    Node *best = root.child;
    for (Node *node = best; node; node = node->sibling)
        if (node->visits > best->visits) best = node;
    return __builtin_ctzll(best->move);
}
