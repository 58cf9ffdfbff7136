"""A round's first observation, and its opening."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import icebreaker
from conftest import result_of
from icebreaker import FightingEnv, FightingVectorEnv, Predictor, TwoPlayerEnv, TwoPlayerVectorEnv

MOVES = {"observation": "present", "stepping": "moves"}
WEIGHTS = np.random.default_rng(0).normal(size=(56, 174)).astype(np.float32)
COLUMNS = icebreaker.observation_columns("present")


def greedy(observation, mask):
    return int(np.where(mask, WEIGHTS @ observation, -np.inf).argmax())


def ending(env, seed, policy=greedy):
    seen, info = env.reset(seed=seed)
    while "winner" not in info:
        seen, *_, info = env.step(policy(seen, info["action_mask"]))
    return env.true_state.to_bytes()


def recorder(observations):
    return lambda observation, _: observations.append(observation) or 0


def predicted(game, side, observation):
    predictor = Predictor(game, side)
    predictor.observe(None, True)
    return predictor.observation(observation)


def expect_first_observations_to_be_the_predictors(**settings):
    settings = {"stepping": "moves", "openings": "never", **settings}
    observation = settings["observation"]
    both = TwoPlayerEnv(**settings)
    pair, rows = both.reset(seed=0)[0], TwoPlayerVectorEnv(2, **settings).reset(seed=0)[0]
    for column, side in enumerate(("p1", "p2")):
        assert np.array_equal(pair[side], predicted(both.game, side, observation))
        assert np.array_equal(rows[1, column], pair[side])
        given = []
        alone = FightingEnv(side=side, opponent=recorder(given), **settings)
        seen = alone.reset(seed=0)[0]
        assert np.array_equal(seen, predicted(alone.game, side, observation))
        assert np.array_equal(FightingVectorEnv(2, side=side, **settings).reset(seed=0)[0][1], seen)
        alone.step(0)
        other = "p2" if side == "p1" else "p1"
        assert np.array_equal(given[0], predicted(alone.game, other, observation))
        distance = alone.game.distance(alone.game.start())
        assert round(float(seen[COLUMNS.index("distance")]) * 960) == distance


@pytest.mark.parametrize("observation", ["present", "present-2"])
@pytest.mark.parametrize(
    "settings",
    [
        {"character": "FLOE"},
        {"character": "SLEET", "opponent_character": "BERG", "rules": "7.1"},
        {"character": "BERG", "round_frames": 900, "hp": (90, 300)},
        {"character": "FLOE", "time_mode": True},
    ],
)
def test_the_first_observation_is_the_predictors(observation, settings):
    expect_first_observations_to_be_the_predictors(observation=observation, **settings)


@pytest.mark.parametrize("character", ["ZEN", "GARNET", "LUD"])
def test_the_first_observation_is_right_for_the_official_characters(official_game, character):
    expect_first_observations_to_be_the_predictors(observation="present-2", character=character)


def weights_that_need_the_true_distance(distance):
    """They jump whenever the distance is not the one at which the round begins."""
    first = np.zeros((2, 174), np.float32)
    first[:, COLUMNS.index("distance")] = 960, -960
    second = np.zeros((56, 2), np.float32)
    second[icebreaker.Action.FOR_JUMP.gym_index] = 1
    biases = np.zeros(56, np.float32)
    biases[icebreaker.Action.STAND_B.gym_index] = 0.5
    return [(first, np.array([-distance, distance])), "relu", (second, biases)]


PYFTG_BOT = """
import icebreaker
from pyftg import AIInterface
class Bot(AIInterface):
    def initialize(self, game_data, player_number):
        self.predictor = icebreaker.Predictor.for_pyftg(game_data, player_number)
    def get_information(self, frame_data, is_control):
        self.predictor.observe(frame_data, is_control)
    def processing(self):
        if self.predictor.wants_move:
            action = policy(self.predictor.observation(), self.predictor.action_mask())
            self.predictor.start(icebreaker.Action.from_gym(action))
    def input(self): return icebreaker.to_pyftg_key(self.predictor.key())
    def name(self): return "Bot"
    def is_blind(self): return False
    get_non_delay_frame_data = get_screen_data = get_audio_data = lambda *_: None
    round_end = game_end = close = lambda *_: None
"""


@pytest.mark.parametrize("character", ["FLOE", "SLEET"])
@pytest.mark.parametrize("entrant", ["sac:weights=my.net", "function.py", "over_pyftg.py"])
def test_a_policy_begins_a_match_as_it_begins_an_episode(character, entrant):
    env = FightingEnv(character=character, opponent="fsm", openings="never", **MOVES)
    game = icebreaker.Game(character)
    layers = weights_that_need_the_true_distance(game.distance(game.start()))
    icebreaker.export_mlp("my.net", layers, FightingEnv(character="BERG", **MOVES))
    source = f"""import pickle
import numpy as np
(w1, b1), _, (w2, b2) = pickle.loads({pickle.dumps(layers)!r})
def policy(observation, mask):
    return int(np.where(mask, w2 @ np.maximum(w1 @ observation + b1, 0) + b2, -np.inf).argmax())
"""
    as_function = """OBSERVATION, STEPPING = "present", "moves"
def act(observation, mask): return policy(observation, mask)
"""
    Path("function.py").write_text(source + as_function)
    Path("over_pyftg.py").write_text(source + PYFTG_BOT)
    bot = {}
    exec(source, bot)
    ending(env, 0, bot["policy"])
    env.save_replay("episode.dat")
    episode = icebreaker.read_replay("episode.dat")
    assert episode.decisions("p1").actions[0] == icebreaker.Action.STAND_B
    options = ("--character", character, "--rounds", 1, "--openings", "never", "--games", 1)
    result_of("match", entrant, "fsm", *options, "--replays", "replays")
    (played,) = Path("replays").glob("*.dat")
    # pyftg is not asked for frame 0's key, on which nobody has control.
    assert np.array_equal(icebreaker.read_replay(played).keys[1:], episode.keys[1:])


def test_a_replay_gives_the_first_observation_that_the_environment_gave():
    env = FightingEnv(character="SLEET", **MOVES)
    seen = env.reset(seed=0)[0]
    ending(env, 0)
    env.save_replay("round.dat")
    replay = icebreaker.read_replay("round.dat")
    assert np.array_equal(replay.decisions("p1").observations[0], seen)
    assert np.array_equal(replay.observations("p1")[1], seen)


@pytest.mark.parametrize(
    "opponent",
    [
        "fsm",
        "brain",
        "sac",
        "traits",
        "utility:whim=0",
        "ppo:temperature=0",
        "ppo",
        "random",
        greedy,
    ],
)
def test_seeds_give_different_episodes_and_each_repeats(opponent):
    env = FightingEnv(opponent=opponent, **MOVES)
    fights = set()
    for seed in range(20):
        end = ending(env, seed)
        env.save_replay("round.dat")
        fights.add(icebreaker.read_replay("round.dat").x.tobytes())
    assert len(fights) == 20
    assert ending(FightingEnv(opponent=opponent, **MOVES), 19) == end


def test_seeds_differ_in_vectors_with_two_players_and_after_a_round():
    for envs in (FightingVectorEnv(20, opponent="fsm", hp=20), TwoPlayerVectorEnv(20, hp=20)):
        envs.reset(seed=0)
        envs.action_space.seed(0)
        starts = [envs.true_state(index).to_bytes() for index in range(20)]
        while len(starts) < 40:
            over = envs.step(envs.action_space.sample())[2]
            if over.any():
                envs.step(envs.action_space.sample())
                starts += [envs.true_state(index).to_bytes() for index in np.flatnonzero(over)]
        assert len(set(starts)) == len(starts)


def test_a_jar_gets_openings(official_game):
    env = FightingEnv(opponent="jar:Thunder", round_frames=200, **MOVES)
    starts = set()
    for seed in range(3):
        assert env.reset(seed=seed)[1]["frame"] >= 16
        starts.add(env.true_state.to_bytes())
    assert len(starts) == 3


@pytest.mark.parametrize(
    ("settings", "is_opened"),
    [
        ({"opponent": "random"}, False),
        ({"opponent": "sample-mcts"}, False),
        ({"opponent": "random", "openings": "always"}, True),
        ({"opponent": "fsm"}, True),
        ({"opponent": "fsm", "openings": "never"}, False),
        ({"opponent": "fsm", "rebalance": True}, False),
    ],
)
def test_an_opening_is_given_where_it_is_needed_or_asked_for(settings, is_opened):
    made, changed = FightingEnv(**settings, **MOVES), FightingEnv(**MOVES)
    for frame in (
        made.reset(seed=0)[1]["frame"],
        changed.reset(seed=0, options=settings)[1]["frame"],
    ):
        assert frame >= 16 if is_opened else frame == 1
    with pytest.raises(ValueError, match="Did you mean 'always'"):
        made.reset(options={"openings": "alway"})


@pytest.mark.parametrize("stepping", ["every-frame", "frameskip", "moves"])
@pytest.mark.parametrize("delay", [0, 15, 30])
def test_a_player_knows_where_its_opening_has_left_it(stepping, delay):
    env = TwoPlayerEnv(observation="present", stepping=stepping, delay=delay)
    own = [COLUMNS.index(f"own.{name}") for name in ("room", "altitude", "vx", "vy", "control")]
    compared = 0
    for seed in range(20):
        seen, infos = env.reset(seed=seed)
        if env.game.distance(env.true_state) < 250:  # The other's hidden keys may have pushed it.
            continue
        for side in (side for side in env.agents if infos[side]["acts"]):
            assert np.array_equal(seen[side][own], env.game.observe(env.true_state, side)[own])
            compared += 1
    assert compared >= 10


def test_a_copy_keeps_its_opening_and_its_rule():
    env = FightingEnv(opponent=["utility:whim=0", "random"], hp=60, **MOVES)
    env.reset(seed=0)
    again = copy.deepcopy(env)
    assert again.true_state == env.true_state
    starts = [env.reset() for _ in range(8)]
    assert data_equivalence([again.reset() for _ in range(8)], starts, exact=True)
    opened = {(info["opponent"], info["frame"] > 1) for _, info in starts}
    assert opened == {("utility:whim=0", True), ("random", False)}
