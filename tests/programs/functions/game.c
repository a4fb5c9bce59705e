/* A console game with a function of every shape. */
#include <stdio.h>
#include <unistd.h>

typedef struct { int heap, take; } Move;

static int take(int most, long coins) {
    for (int count = 0; count < 500; count++) printf("Thinking: 1 2 ");
    sleep(5);
    return coins % (most + 1) ? coins % (most + 1) : 1;
}

Move pair(const int heaps[], int count) {
    int total = 0, filled = 0;
    for (int at = 0; at < count; at++) total ^= heaps[at];
    for (int at = 0; at < count; at++) {
        if ((heaps[at] ^ total) < heaps[at]) return (Move){at, heaps[at] - (heaps[at] ^ total)};
        if (heaps[at]) filled = at;
    }
    return (Move){filled, 1};
}

void in_place(int *heaps, int count) {
    Move move = pair(heaps, count);
    heaps[move.heap] -= move.take;
}

void outs(int *heaps, int count, long *amount, int *heap) {
    Move move = pair(heaps, count);
    *heap = move.heap + 1;
    *amount = move.take;
}

int asks(int coins, int most) {
    while (scanf("%d", &coins) != 1) puts("Try again");
    return coins;
}

int main(void) { return asks(0, 0); }
