/*
 * A stand-in for the Pico firmware, with the article's variables but no display and no crashes.
 * Input: the map's number, its cells, the moves to make (two bytes), and each food's cell in turn.
 * Output: the head's cell after each move.
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { SNAKE_DIR_UP, SNAKE_DIR_RIGHT, SNAKE_DIR_DOWN, SNAKE_DIR_LEFT };
typedef struct { uint8_t x, y, dir; } snake_body_t;

static struct {
  snake_body_t head, body[313], tail;
  uint16_t body_num;
  uint8_t dir_next;
} snake;
uint8_t food_x, food_y, map_select;
char game_map1[15][21], game_map2[15][21], game_map3[15][21], game_map4[15][21];

#include "pico.c"

static FILE *in;

static void generate_food(void) {
  food_x = fgetc(in);
  food_y = fgetc(in);
  steps_since_food = 0;
}

static void snake_run(void) {
  const uint8_t dir = snake.head.dir = snake.dir_next;
  snake.body[snake.body_num] = snake.head;
  snake.head.x = (snake.head.x + 21 + (dir == SNAKE_DIR_RIGHT) - (dir == SNAKE_DIR_LEFT)) % 21;
  snake.head.y = (snake.head.y + 15 + (dir == SNAKE_DIR_DOWN) - (dir == SNAKE_DIR_UP)) % 15;
  if (snake.head.x == food_x && snake.head.y == food_y) {
    snake.body_num++;
    generate_food();
  } else {
    snake.tail = snake.body[0];
    memmove(snake.body, snake.body + 1, snake.body_num * sizeof *snake.body);
  }
}

int main(int count, char **files) {
  char unused[15][21];
  void *maps[] = {unused, game_map1, game_map2, game_map3, game_map4};
  FILE *out = fopen(files[count - 1], "wb");
  in = fopen(files[count - 2], "rb");
  map_select = fgetc(in);
  if (fread(maps[map_select], sizeof unused, 1, in) != 1) return 1;
  int moves = fgetc(in);
  moves += 256 * fgetc(in);
  snake.head = (snake_body_t){2, 1, SNAKE_DIR_RIGHT};
  snake.tail = (snake_body_t){1, 1, SNAKE_DIR_RIGHT};
  generate_food();
  while (moves-- > 0) {
    autopilot();
    snake_run();
    fputc(snake.head.x, out);
    fputc(snake.head.y, out);
  }
  return fclose(out);
}
