/* Sends each line of stdin to a command and waits for its answer, judging nothing. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words) {
    int down[2], up[2];
    if (count < 2 || pipe(down) || pipe(up)) return 2;
    if (fork() == 0) {
        dup2(down[0], 0);
        dup2(up[1], 1);
        close(down[1]);
        execvp(words[1], words + 1);
        return 2;
    }
    close(up[1]);
    FILE *questions = fdopen(down[1], "w"), *answers = fdopen(up[0], "r");
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        fputs(line, questions);
        fflush(questions);
        if (!fgets(line, sizeof line, answers)) return 1;
    }
    fclose(questions);
    wait(NULL);
    return 0;
}
