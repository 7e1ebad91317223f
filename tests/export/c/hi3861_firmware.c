/*
 * A stand-in for the Hi3861 firmware, with the article's variables but no display and no crashes.
 * Input: the moves to make (two bytes), and each food's cell in turn.
 * Output: the head's cell after each move.
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef enum { DIREC_STRAIGHT = -1, DIREC_RIGHT, DIREC_TOP, DIREC_LEFT, DIREC_BOTTOM } snakeDirection;

static struct {
  int8_t X[128], Y[128];
  uint8_t Long;
  snakeDirection Direction;
} Snake = {{4, 3, 2}, {3, 3, 3}, 3, DIREC_RIGHT};

#include "hi3861.c"

static void move(snakeDirection direc) {
  if (direc == DIREC_LEFT) Snake.Direction = (Snake.Direction + 1) % 4;
  if (direc == DIREC_RIGHT) Snake.Direction = (Snake.Direction + 3) % 4;
  memmove(Snake.X + 1, Snake.X, Snake.Long);
  memmove(Snake.Y + 1, Snake.Y, Snake.Long);
  Snake.X[0] += (Snake.Direction == DIREC_RIGHT) - (Snake.Direction == DIREC_LEFT);
  Snake.Y[0] += (Snake.Direction == DIREC_BOTTOM) - (Snake.Direction == DIREC_TOP);
}

int main(int count, char **files) {
  FILE *in = fopen(files[count - 2], "rb"), *out = fopen(files[count - 1], "wb");
  int moves = fgetc(in);
  moves += 256 * fgetc(in);
  int food_x = fgetc(in), food_y = fgetc(in);
  while (moves-- > 0) {
    move(autopilot(food_x, food_y));
    fputc(Snake.X[0], out);
    fputc(Snake.Y[0], out);
    if (Snake.X[0] != food_x || Snake.Y[0] != food_y) continue;
    Snake.Long++;
    food_x = fgetc(in);
    food_y = fgetc(in);
    steps_since_food = 0;
  }
  return fclose(out);
}
