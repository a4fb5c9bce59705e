/* Nim with prompts that are never flushed. It asks again for only the number that was wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECKS_EMPTY_HEAPS 1
#define CHECKS_HEAP_NUMBERS 1

static int heaps[16], count;

static int ask(const char *prompt) {
    int number;
    printf("%s", prompt);
    if (scanf("%d", &number) != 1) exit(1);
    return number;
}

static void human(void) {
    int heap = ask("Row: ");
    while (heap < 1 || heap > count || heaps[heap - 1] == 0) {
        if (heap < 1 || heap > count ? !CHECKS_HEAP_NUMBERS : !CHECKS_EMPTY_HEAPS) {
            ask("Sticks from that row: ");
            return;
        }
        heap = ask("Not that one, try another: ");
    }
    int take = ask("Sticks from that row: ");
    while (take < 1 || take > heaps[heap - 1]) take = ask("Impossible, once more: ");
    heaps[heap - 1] -= take;
}

static void computer(void) {
    int sum = 0, heap = 0, take = 1;
    for (int i = 0; i < count; i++) sum ^= heaps[i];
    while (heaps[heap] == 0) heap++;
    for (int i = 0; i < count; i++) {
        if ((heaps[i] ^ sum) < heaps[i]) heap = i, take = heaps[i] - (heaps[i] ^ sum);
    }
    heaps[heap] -= take;
    printf("CPU picks row %d and removes %d.\n", heap + 1, take);
}

int main(void) {
    char line[100];
    printf("Rows: ");
    if (!fgets(line, sizeof line, stdin)) return 1;
    for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n")) heaps[count++] = atoi(word);
    printf("Go first? ");
    if (!fgets(line, sizeof line, stdin)) return 1;
    for (int is_human = line[0] == 'y';; is_human = !is_human) {
        int left = 0;
        if (is_human) human();
        else computer();
        for (int i = 0; i < count; i++) {
            printf("Row %d: %d\n", i + 1, heaps[i]);
            left += heaps[i];
        }
        if (left == 0) {
            printf(is_human ? "Human wins" : "CPU wins");
            return 0;
        }
    }
}
