/* Plays Nim perfectly, and never flushes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        int heaps[16], count = 0, total = 0, from = 0, take = 1;
        for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n"))
            total ^= heaps[count++] = atoi(word);
        for (int i = 0; i < count; i++) {
            if (total == 0 && heaps[i] > 0) from = i;
            if ((heaps[i] ^ total) < heaps[i]) from = i, take = heaps[i] - (heaps[i] ^ total);
        }
        printf("%d %d\n", from + 1, take);
    }
}
