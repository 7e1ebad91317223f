import gymnasium

from .server import Server


class SnakeEnv(gymnasium.Env):
    """One game. The actions are 0 for straight, 1 for left and 2 for right."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}

    def __init__(self, render_mode=None, **options):
        self.server = Server(1, "next-step", render_mode, **options)
        self.render_mode, self._is_over = render_mode, False
        self.observation_space = self.server.observation_space
        self.action_space = gymnasium.spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        observations = self.server.reset(seed, options, self.np_random)
        self._is_over = False
        return observations[0], {}

    def step(self, action):
        if self._is_over:
            raise gymnasium.error.ResetNeeded("The game is over. Call reset.")
        observations, rewards, terminated, truncated, episodes, _ = self.server.step([action])
        self._is_over = bool(episodes)
        info = {key: value for game in episodes for key, value in game.items() if key != "slot"}
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self):
        return self.server.render(0) if self.render_mode else None

    def save_replay(self, path):
        """Saves the game in which the latest move was made."""
        self.server.save_replay(path, 0)

    def close(self):
        self.server.close()
