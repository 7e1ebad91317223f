#include "snake_policy.h"

static uint16_t steps_since_food; /* Set this to 0 where the food is placed. */

uint8_t snake_x(uint16_t segment) { return Snake.X[segment]; }
uint8_t snake_y(uint16_t segment) { return Snake.Y[segment]; }

/* Give this to the code that moves the snake, as `direc`, in place of the buttons' choice. */
static snakeDirection autopilot(uint8_t food_x, uint8_t food_y) {
  static const snakeDirection pressed[3] = {DIREC_STRAIGHT, DIREC_LEFT, DIREC_RIGHT};
  uint8_t action = snake_policy(Snake.Long, food_x, food_y, steps_since_food);
  if (steps_since_food != UINT16_MAX) steps_since_food++;
  return pressed[action];
}
