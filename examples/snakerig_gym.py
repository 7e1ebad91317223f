"""snakerig's boards as a Gymnasium environment and vector environment. See docs/gymnasium.md.

    import gymnasium, snakerig_gym
    env = gymnasium.make("Snakerig-v0", board="pico", render_mode="rgb_array")
    envs = gymnasium.make_vec("Snakerig-v0", 256, settings={"food": "uniform"})

Run this file to measure its speed.
"""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

PROTOCOL = 1
SEEDS = 2**32
CHECKOUT = Path(__file__).resolve().parent.parent
AUTORESETS = {AutoresetMode.NEXT_STEP: "next-step", AutoresetMode.SAME_STEP: "same-step"}


class SnakerigError(RuntimeError):
    """snakerig refused something, or has stopped."""


class Server:
    """A running `snakerig env`. Its keyword arguments are those of both environments."""

    def __init__(self, games, autoreset, render_mode, *, board=None, settings=None, stall=None,
                 encoder=None, reward=None, look="panel", scale=None, keep_replays=False,
                 command=None):
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is {render_mode!r}. Use 'rgb_array' or None.")
        flags = dict(games=games, autoreset=autoreset, board=board, stall=stall, encoder=encoder,
                     reward=reward, **(dict(look=look, scale=scale) if render_mode else {}))
        args = [f"--{name}={value}" for name, value in flags.items() if value is not None]
        args += [f"--set={key}={_as_typed(value)}" for key, value in (settings or {}).items()]
        args += ["--keep-replays"] * keep_replays
        self._started, self._complaint = False, []
        # In a session of its own it outlives Ctrl-C, so an interrupted notebook can go on.
        self.process = subprocess.Popen(
            [*_snakerig(command), "env", *args], start_new_session=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        weakref.finalize(self, self.process.stdin.close)  # The end of its input ends it too.
        self._relay = threading.Thread(
            target=_relay, args=(self.process.stderr, self._complaint), daemon=True)
        self._relay.start()
        self.hello, _ = self._ask(None)
        if self.hello["protocol"] != PROTOCOL:
            self.close()
            raise SnakerigError(f"This file speaks protocol {PROTOCOL} and snakerig speaks "
                                f"{self.hello['protocol']}. Use the file that came with it.")
        self.games, self.size = self.hello["games"], self.hello["observationSize"]
        bound = self.hello["observationBound"] or np.inf
        self.observation_space = gymnasium.spaces.Box(-bound, bound, (self.size,), np.float32)

    def reset(self, seed, options, random):
        if options:
            raise ValueError(f"reset takes no options, but got {list(options)}.")
        needs_seed = not self._started if seed is None else seed >= SEEDS
        seed = random.integers(SEEDS) if needs_seed else seed
        _, payload = self._ask(b"reset" if seed is None else b"reset %d" % seed)
        self._started = True
        return payload.view("<f4").reshape(self.games, self.size)

    def step(self, actions):
        """Observations, rewards, terminated, truncated, episodes and their final observations."""
        self._check_started()
        actions, games = np.asarray(actions), self.games
        if (actions.shape != (games,) or actions.dtype.kind not in "iu"
                or actions.min() < 0 or actions.max() > 2):
            raise ValueError(f"Give {games} of the integers 0, 1 and 2, not {actions!r}.")
        reply, payload = self._ask(b"step " + (actions.astype(np.uint8) + ord("0")).tobytes())
        numbers, end = payload[:-2 * games].view("<f4"), games * self.size
        # The small parts are copied, so that keeping one does not keep the whole payload.
        terminated, truncated = payload[-2 * games:].astype(bool).reshape(2, games)
        return (numbers[:end].reshape(games, self.size), numbers[end:end + games].astype(float),
                terminated, truncated, reply["episodes"],
                numbers[end + games:].reshape(-1, self.size).copy())

    def render(self, slot):
        self._check_started()
        _, payload = self._ask(b"render %d" % slot)
        return payload.reshape(-1, self.hello["picture"]["width"], 3)

    def save_replay(self, path, slot):
        self._check_started()
        if not self.hello["keepsReplays"]:
            raise ValueError("To save replays, make the environment with keep_replays=True.")
        _, payload = self._ask(b"replay %d" % range(self.games)[slot])
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=Path(path).parent) as drafts:  # Whole or not at all.
            Path(drafts, "replay").write_bytes(payload)
            Path(drafts, "replay").replace(path)

    def close(self):
        # Closing the pipe is not enough: a forked process may hold it open.
        with contextlib.suppress(OSError, ValueError), self.process.stdin as requests:
            requests.write(b"close\n")
        self.process.stdout.close()
        self.process.wait()

    def _check_started(self):
        if not self._started:
            raise gymnasium.error.ResetNeeded("Call reset first.")

    def _ask(self, request):
        """Sends a request, if there is one. Returns the reply's JSON, and its bytes."""
        if self.process.stdin.closed:
            raise SnakerigError("The environment is closed. Make a new one.")
        try:
            if request is not None:
                self.process.stdin.write(request + b"\n")
                self.process.stdin.flush()
            reply = json.loads(self.process.stdout.readline())
            payload = np.empty(reply["bytes"], np.uint8)
            if self.process.stdout.readinto(payload) == len(payload):
                return reply, payload
        except (OSError, ValueError):
            pass
        except KeyboardInterrupt:  # Half a reply may have been read, so there is no going on.
            self.process.kill()
            self.close()
            raise
        self.close()
        self._relay.join()
        raise SnakerigError("".join(self._complaint).strip()
                            or f"snakerig gave no answer (status {self.process.returncode}).")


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


class SnakeVectorEnv(VectorEnv):
    """A batch of games in one process."""

    metadata = {**SnakeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
    closed = True  # Until there is a server to close.

    def __init__(self, num_envs=1, render_mode=None, autoreset_mode="NextStep", **options):
        mode = AutoresetMode(autoreset_mode)
        if mode not in AUTORESETS:
            raise ValueError(f"autoreset_mode is {mode}. Use NEXT_STEP or SAME_STEP.")
        self.server = Server(num_envs, AUTORESETS[mode], render_mode, **options)
        self.num_envs, self.render_mode, self.closed = num_envs, render_mode, False
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self.single_observation_space = self.server.observation_space
        self.single_action_space = gymnasium.spaces.Discrete(3)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return self.server.reset(seed, options, self.np_random), {}

    def step(self, actions):
        observations, rewards, terminated, truncated, episodes, finals = self.server.step(actions)
        ended, info = terminated | truncated, {}
        if episodes:
            for key in ("outcome", "steps", "length", "score"):
                empty = None if key == "outcome" else 0
                info[key], info[f"_{key}"] = np.full(self.num_envs, empty), ended.copy()
                info[key][ended] = [game[key] for game in episodes]
        if episodes and self.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP:
            info = dict(final_info=info, _final_info=ended.copy(),
                        final_obs=np.full(self.num_envs, None), _final_obs=ended)
            for game, final in zip(episodes, finals):
                info["final_obs"][game["slot"]] = final
        return observations, rewards, terminated, truncated, info

    def render(self):
        return tuple(map(self.server.render, range(self.num_envs))) if self.render_mode else None

    def save_replay(self, path, index=0):
        """Saves the game in which environment `index` made its latest move."""
        self.server.save_replay(path, index)

    def close_extras(self, **kwargs):
        self.server.close()


def _snakerig(command):
    """The words that start snakerig: the user's, this checkout's, or the installed command."""
    main = CHECKOUT / "cli" / "main.ts"
    if command is None and main.exists() and shutil.which("deno"):
        command = ["deno", "run", "-RE", "--config", CHECKOUT / "deno.json", main]
    program, *args = [command] if isinstance(command, (str, Path)) else command or ["snakerig"]
    found = shutil.which(program)  # Unlike Popen, this finds snakerig.cmd on Windows.
    if found is None:
        raise SnakerigError(f"Cannot find {program}. Install snakerig, or use this file in a "
                            "checkout with deno on the PATH, or pass command=[...].")
    return [found, *args]


def _as_typed(value):
    return ",".join(map(str, value)) if np.ndim(value) else str(value)


def _relay(stream, complaint):
    """Shows what snakerig prints, but keeps its last words for the exception."""
    with stream:
        for line in (raw.decode(errors="replace") for raw in stream):
            if complaint or line.startswith("snakerig: "):
                complaint.append(line)
            else:
                print(line, end="", file=sys.stderr)


def _measure():
    """Times random moves. With same-step autoreset, every step that is counted is a move."""
    moves = np.random.default_rng(1).integers(3, size=(4000, 256))
    for board in "hi3861", "pico", "at89c51":
        envs = SnakeVectorEnv(256, autoreset_mode="SameStep", board=board)
        envs.reset(seed=1)
        start = time.perf_counter()
        for row in moves:
            envs.step(row)
        print(f"{board}: {moves.size / (time.perf_counter() - start):,.0f} steps a second")
        envs.close()


if __name__ != "__main__":
    gymnasium.register("Snakerig-v0", f"{__name__}:SnakeEnv",
                       vector_entry_point=f"{__name__}:SnakeVectorEnv")
else:
    _measure()
