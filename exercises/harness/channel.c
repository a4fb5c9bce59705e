/* Questions and answers for C and C++, compiled apart so that its headers meet no student's names. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#define NOWHERE "/dev/null"
__attribute__((weak)) unsigned sleep(unsigned time) { return 0 * time; }
__attribute__((weak)) int usleep(useconds_t time) { return 0 * time; }
__attribute__((weak)) int nanosleep(const struct timespec *time, struct timespec *left) {
    (void)time, (void)left;
    return 0;
}
__attribute__((weak)) int system(const char *command) { return !command; }
#endif

static FILE *questions, *answers;
static char line[1 << 20], text[1 << 20];
static int is_whole = 1;

/* Each argument's number, or for the list its length. */
long long nim_numbers[64], nim_list[1 << 16];
int nim_length;

void nim_read_input(void) {
    fputs("input\n", answers);
    fflush(answers);
    _Exit(0);
}

#ifdef __GLIBC__
static ssize_t refuse(void *cookie, char *buffer, size_t size) {
    (void)cookie, (void)buffer, (void)size;
    nim_read_input();
    return 0;
}
#endif

/* Runs before the student's own global constructors. */
__attribute__((constructor(101))) static void open_channel(void) {
    questions = fdopen(dup(0), "r");
    answers = fdopen(dup(1), "w");
    if (!freopen(NOWHERE, "r", stdin) || !freopen(NOWHERE, "w", stdout)) _Exit(1);
#ifdef __GLIBC__
    cookie_io_functions_t functions = {refuse, 0, 0, 0};
    stdin = fopencookie(0, "r", functions);
#endif
}

int nim_next(void) {
    if (!fgets(line, sizeof line, questions)) return 0;
    int at = 0;
    for (char *word = strtok(line, " \r\n"); word; word = strtok(0, " \r\n"), at++) {
        nim_numbers[at] = *word == 't' ? 1 : strtoll(word, 0, 10);
        if (*word != '[') continue;
        for (nim_length = 0; *word != ']';) nim_list[nim_length++] = strtoll(word + 1, &word, 10);
    }
    return 1;
}

void nim_add(long double number) {
    int fits = number > -1e19L && number < 1e19L && number == (long long)number;
    size_t end = strlen(text);
    is_whole &= fits;
    snprintf(text + end, sizeof text - end, fits ? "%s%.0Lf" : "%s%Lg", end ? " " : "", number);
}

void nim_reply(void) {
    if (feof(stdin)) nim_read_input();
    if (is_whole && *text) {
        fputs(text, answers);
    } else {
        fputs("value ", answers);
        for (const char *at = *text ? text : "nothing"; *at; at++) fprintf(answers, "%02x", *at);
    }
    fputc('\n', answers);
    fflush(answers);
    *text = 0;
    is_whole = 1;
}

#ifdef __cplusplus
}
#endif
