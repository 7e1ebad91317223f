/*
 * The game that the at89c51 board emulates, written from its rules, for an AT89C52 at 12 MHz with a
 * KS0108. With AUTOPILOT an exported policy steers, and the game starts by itself.
 */
#include <8052.h>
#include <stdint.h>

#include "ks0108.h"
#ifdef AUTOPILOT
#include "snake_policy.h"
#endif

#define KEY_UP P1_0
#define KEY_DOWN P1_1
#define KEY_LEFT P1_2
#define KEY_RIGHT P1_3
#define KEY_START P1_4
/* Low after a win, and for a logic analyser, while a block or the field is being drawn. */
#define WIN_LED P3_5
#define BLOCK_PROBE P3_6
#define FIELD_PROBE P3_7

#define WIDTH 23
#define HEIGHT 15
#define WIN_LENGTH 39

enum { RIGHT, DOWN, LEFT, UP };

static __code const char level_digits[4][2] = {"1", "2", "3", "4"};
static __idata uint8_t xs[WIN_LENGTH], ys[WIN_LENGTH];
static uint8_t length, heading, wanted, level, food_x, food_y, steps_since_food;
static __bit pauses;

static void block(uint8_t x, uint8_t y, uint8_t is_lit) {
  BLOCK_PROBE = 0;
  lcd_rectangle(2 + 4 * x, 2 + 4 * y, 4 + 4 * x, 4 + 4 * y, is_lit);
  BLOCK_PROBE = 1;
}

/* A move follows at once and nothing would erase the tail, so that is left out. */
static void draw_field(void) {
  uint8_t segment;
  FIELD_PROBE = 0;
  lcd_clear();
  lcd_rectangle(0, 0, 4 * WIDTH + 2, 0, 1);
  lcd_rectangle(0, 4 * HEIGHT + 2, 4 * WIDTH + 2, 4 * HEIGHT + 2, 1);
  lcd_rectangle(0, 0, 0, 4 * HEIGHT + 2, 1);
  lcd_rectangle(4 * WIDTH + 2, 0, 4 * WIDTH + 2, 4 * HEIGHT + 2, 1);
  lcd_text(102, 1, "LEVEL");
  lcd_text(110, 2, level_digits[level]);
  FIELD_PROBE = 1;
  for (segment = 0; segment < length - 1; segment++) block(xs[segment], ys[segment], 1);
  block(food_x, food_y, 1);
}

static uint8_t is_on_snake(uint8_t x, uint8_t y, uint8_t segment) {
  for (; segment < length; segment++) {
    if (xs[segment] == x && ys[segment] == y) return 1;
  }
  return 0;
}

static int timer_rand(void) {
  return (TH0 << 8 | TL0) & 0x7fff;
}

static void place_food(void) {
  do {
    food_x = timer_rand() % WIDTH;
    food_y = timer_rand() % HEIGHT;
  } while (is_on_snake(food_x, food_y, 0));
  steps_since_food = 0;
}

static inline void read_keys(void) {
  const uint8_t key = !KEY_UP ? UP : !KEY_DOWN ? DOWN : !KEY_LEFT ? LEFT : !KEY_RIGHT ? RIGHT : wanted;
  if (key != (heading ^ 2)) wanted = key;
  if (!KEY_START) pauses = 1;
}

/* Waits in hundredths of a second. */
static void delay(uint8_t hundredths) {
  volatile uint16_t turns;
  while (hundredths--) {
    read_keys();
    for (turns = 830; turns != 0; turns--) continue;
  }
}

static void wait_for_start(void) {
  while (!KEY_START) delay(1);
  while (KEY_START) continue;
  while (!KEY_START) delay(1);
  pauses = 0;
}

#ifdef AUTOPILOT
uint8_t snake_x(uint16_t segment) { return xs[(uint8_t)segment]; }
uint8_t snake_y(uint16_t segment) { return ys[(uint8_t)segment]; }

static void steer(void) {
  const uint8_t action = snake_policy(length, food_x, food_y, steps_since_food);
  wanted = (heading + (action == SNAKE_POLICY_LEFT ? 3 : action >> 1)) & 3;
}
#else
/* The move after a new level follows with no delay, and must be steered too. */
#define steer() read_keys()
#endif

/* Returns whether the head has come to the food. The last place keeps the old tail, to grow into. */
static uint8_t move(void) {
  uint8_t segment;
  for (segment = length; segment > 0; segment--) {
    xs[segment] = xs[segment - 1];
    ys[segment] = ys[segment - 1];
  }
  heading = wanted;
  xs[0] += (heading == RIGHT) - (heading == LEFT);
  ys[0] += (heading == DOWN) - (heading == UP);
  if (steps_since_food != 255) steps_since_food++;
  return xs[0] == food_x && ys[0] == food_y;
}

/* Returns whether it was won. */
static uint8_t play(void) {
  for (length = 0; length < 3; length++) xs[length] = 4 - length, ys[length] = 7;
  heading = wanted = RIGHT;
  level = 0;
  place_food();
  draw_field();
  for (;;) {
    steer();
    if (move()) {
      block(food_x, food_y, 0);
      if (++length == WIN_LENGTH) return 1;
      place_food();
      if (length == 10 || length == 20 || length == 30) {
        level++;
        draw_field();
        continue;
      }
      block(food_x, food_y, 1);
    }
    if (xs[0] >= WIDTH || ys[0] >= HEIGHT || is_on_snake(xs[0], ys[0], 1)) return 0;
    block(xs[0], ys[0], 1);
    delay(20 - 5 * level);
    block(xs[length - 1], ys[length - 1], 0);
    if (!pauses) continue;
    lcd_text(102, 5, "PAUSE");
    wait_for_start();
    level = 0;
    draw_field();
  }
}

void main(void) {
  TMOD = 1;
  TR0 = 1;
  lcd_clear();
  lcd_text(42, 3, "PRESS START");
#ifndef AUTOPILOT
  wait_for_start();
#endif
  for (;;) {
    WIN_LED = 1;
    WIN_LED = !play();
    lcd_clear();
    if (WIN_LED) lcd_text(46, 3, "GAME OVER");
    else lcd_text(34, 3, "CONGRATULATIONS");
    wait_for_start();
  }
}
