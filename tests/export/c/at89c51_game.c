/*
 * The parts of the AT89C51 game that its article only describes, in the plainest C and with the
 * article's data, to be timed. Input: the timer's two bytes, a length, and the segments in pixels.
 * Output: the timer after a move and its tests, after the work between the two reads for food,
 * after a try at placing food, and after a try that fails.
 */
#include "s51.h"

enum { RIGHT = 1, LEFT, UP, DOWN };

struct { uint8_t x, y; } food;
struct { uint8_t x[39], y[39], node, direction; } snake;

void move(void) {
  uint8_t i;
  for (i = snake.node - 1; i > 0; i--) {
    snake.x[i] = snake.x[i - 1];
    snake.y[i] = snake.y[i - 1];
  }
  switch (snake.direction) {
    case RIGHT: snake.x[0] += 4; break;
    case LEFT: snake.x[0] -= 4; break;
    case UP: snake.y[0] -= 4; break;
    case DOWN: snake.y[0] += 4; break;
  }
}

uint8_t is_over(void) {
  uint8_t i;
  if (snake.x[0] < 2 || snake.x[0] > 90 || snake.y[0] < 2 || snake.y[0] > 58) return 1;
  for (i = 1; i < snake.node; i++) {
    if (snake.x[i] == snake.x[0] && snake.y[i] == snake.y[0]) return 1;
  }
  return snake.node == 39;
}

int timer_rand(void) { return (TH0 << 8 | TL0) & 0x7fff; }

void place_food_x(void) { food.x = 2 + 4 * (timer_rand() % 23); }

uint8_t create_food(void) {
  uint8_t i;
  place_food_x();
  food.y = 2 + 4 * (timer_rand() % 15);
  for (i = 0; i < snake.node; i++) {
    if (snake.x[i] == food.x && snake.y[i] == food.y) return 0;
  }
  return 1;
}

uint8_t high, low;

void time_move(void) {
  TIME_FROM(high, low, {
    move();
    if (snake.x[0] == food.x && snake.y[0] == food.y) snake.node++;
    is_over();
  });
}

void time_read_gap(void) { TIME_FROM(high, low, place_food_x()); }

void time_try(void) { TIME_FROM(high, low, create_food()); }

void main(void) {
  uint8_t i;
  while (HAS_INPUT()) {
    high = GET();
    low = GET();
    snake.node = GET();
    snake.direction = RIGHT;
    for (i = 0; i < snake.node; i++) {
      snake.x[i] = GET();
      snake.y[i] = GET();
    }
    food.x = food.y = 0;
    time_move();
    time_read_gap();
    time_try();
    /* The same timer gives the same cell, so with a segment on it the try fails half way. */
    snake.x[snake.node / 2] = food.x;
    snake.y[snake.node / 2] = food.y;
    time_try();
  }
  STOP_SIMULATOR();
}
