#include "snake_policy.h"

static uint16_t steps_since_food; /* Set this to 0 in generate_food(). */

/* body[0] is next to the tail, and body_num counts neither head nor tail. */
static const snake_body_t *part(uint16_t segment) {
  if (segment == 0) return &snake.head;
  return segment > snake.body_num ? &snake.tail : &snake.body[snake.body_num - segment];
}

uint8_t snake_x(uint16_t segment) { return part(segment)->x; }
uint8_t snake_y(uint16_t segment) { return part(segment)->y; }

/* Not snake_map, which holds the snake too. */
uint8_t snake_wall(uint8_t x, uint8_t y) {
  if (map_select == 1) return game_map1[y][x] == 1;
  if (map_select == 2) return game_map2[y][x] == 1;
  if (map_select == 3) return game_map3[y][x] == 1;
  return map_select == 4 && game_map4[y][x] == 1;
}

/* Call this in game_run(), just before snake_run(). */
static void autopilot(void) {
  static const uint8_t quarter_turns[3] = {0, 3, 1}; /* The directions run clockwise. */
  uint8_t action = snake_policy(snake.body_num + 2, food_x, food_y, steps_since_food);
  snake.dir_next = (snake.head.dir + quarter_turns[action]) % 4;
  if (steps_since_food != UINT16_MAX) steps_since_food++;
}
