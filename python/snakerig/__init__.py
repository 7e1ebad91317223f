"""snakerig's boards as Gymnasium environments. Importing this registers Snakerig-v0.

    import gymnasium, snakerig
    env = gymnasium.make("Snakerig-v0", board="pico", render_mode="rgb_array")
    envs = gymnasium.make_vec("Snakerig-v0", 256, settings={"food": "uniform"})

Stable-Baselines3's vector environment is `snakerig.sb3.SnakeVecEnv`. See docs/gymnasium.md.
"""

import gymnasium

from .env import SnakeEnv
from .errors import SnakerigError
from .vector import SnakeVectorEnv

__all__ = ["SnakeEnv", "SnakeVectorEnv", "SnakerigError"]

gymnasium.register("Snakerig-v0", "snakerig:SnakeEnv", vector_entry_point="snakerig:SnakeVectorEnv")
