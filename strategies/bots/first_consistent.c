/* A starter codebreaker: it plays the lowest code that can still be the secret.
 *
 *     cc -O2 -o first_consistent strategies/bots/first_consistent.c
 *     mastermind check-bot -- ./first_consistent
 *
 * It plays boards with repeats, ASCII symbols and standard feedback.
 */
#include <stdio.h>
#include <string.h>

enum { MAX_PEGS = 16, MAX_MOVES = 256 };

struct move {
    char guess[MAX_PEGS + 1];
    int exact, misplaced;
};

static int pegs;
static char symbols[65];

static int fits(const char *code, const struct move *move) {
    int unmatched[256] = {0}, exact = 0, matches = 0;
    for (int peg = 0; peg < pegs; peg++) unmatched[(unsigned char)code[peg]]++;
    for (int peg = 0; peg < pegs; peg++) {
        exact += code[peg] == move->guess[peg];
        matches += unmatched[(unsigned char)move->guess[peg]]-- > 0;
    }
    return exact == move->exact && matches - exact == move->misplaced;
}

/* Fills `code` from `peg` on with the lowest pegs that fit every move. */
static int choose(char *code, int peg, const struct move *moves, int count) {
    if (peg == pegs) {
        while (count > 0 && fits(code, &moves[count - 1])) count--;
        return count == 0;
    }
    for (const char *symbol = symbols; *symbol; symbol++) {
        code[peg] = *symbol;
        if (choose(code, peg + 1, moves, count)) return 1;
    }
    return 0;
}

int main(void) {
    static char line[1 << 14];
    static struct move moves[MAX_MOVES];
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "rules pegs=%d symbols=%64s", &pegs, symbols) != 2 ||
        strchr(symbols, '+') || strstr(line, " secrets=") || !strstr(line, " repeats=yes feedback=standard")) {
        fputs("this program knows only boards with repeats and standard feedback\n", stderr);
        return 1;
    }
    while (fgets(line, sizeof line, stdin)) {
        char code[MAX_PEGS + 1] = {0};
        int count = 0;
        strtok(line, " \n"); /* the word "position" */
        strtok(NULL, " \n"); /* a seed, for programs that use chance */
        for (char *field; count < MAX_MOVES && (field = strtok(NULL, " \n")); count++)
            sscanf(field, "%16[^=]=%d,%d", moves[count].guess, &moves[count].exact, &moves[count].misplaced);
        choose(code, 0, moves, count);
        puts(code);
        fflush(stdout); /* or the answer would wait in a buffer, and the move would time out */
    }
    return 0;
}
