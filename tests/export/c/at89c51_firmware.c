/*
 * A stand-in for the AT89C51 firmware, with the article's variables and order of work but no
 * display. Input: each food's cell, in turn. Output: the head's cell after each move.
 */
#include "s51.h"

#define uchar unsigned char
enum { RIGHT = 1, LEFT, UP, DOWN };

__bit ESC;
uchar gameSpeed, level, s1[2];
struct { uchar x, y; } food;
struct { uchar x[39], y[39], node, direction; } snake;

#include "at89c51.c"

void move(void) {
  uchar i;
  for (i = snake.node - 1; i > 0; i--) {
    snake.x[i] = snake.x[i - 1];
    snake.y[i] = snake.y[i - 1];
  }
  if (snake.direction == RIGHT) snake.x[0] += 4;
  if (snake.direction == LEFT) snake.x[0] -= 4;
  if (snake.direction == UP) snake.y[0] -= 4;
  if (snake.direction == DOWN) snake.y[0] += 4;
}

void createNewFood(void) {
  ESC = !HAS_INPUT();
  if (ESC) return;
  food.x = 2 + 4 * GET();
  food.y = 2 + 4 * GET();
  steps_since_food = 0;
}

void main(void) {
  for (snake.node = 0; snake.node < 3; snake.node++) {
    snake.x[snake.node] = 18 - 4 * snake.node;
    snake.y[snake.node] = 30;
  }
  snake.direction = RIGHT;
  createNewFood();
  while (!ESC) {
    autopilot();
    move();
    PUT(CELL(snake.x[0]));
    PUT(CELL(snake.y[0]));
    if (CELL(snake.x[0]) >= 23 || CELL(snake.y[0]) >= 15) break;
    if (snake.x[0] == food.x && snake.y[0] == food.y) {
      /* The new segment is counted now, and holds whatever was there until the next move. */
      snake.x[snake.node] = snake.x[0] + 4;
      snake.y[snake.node] = snake.y[0];
      snake.node++;
      createNewFood();
    }
  }
  STOP_SIMULATOR();
}
