import numpy as np
import pytest
from pyftg import FrameData, GameData

import icebreaker
from captures import captured_messages, captured_replay
from icebreaker import Action, Agent, Game, Key, Predictor


def visible(state):
    """All but the keys, which are never shown."""
    fields = "hp energy x y vx vy timer combo action stance facing_right control confirmed"
    fighters = [[getattr(f, name) for name in fields.split()] for f in (state.p1, state.p2)]
    return state.frame, fighters, [(each.left, each.top, each.age) for each in state.projectiles]


def test_an_agent_plays_key_for_key_as_it_does_in_an_environment():
    env = icebreaker.FightingEnv(opponent="sac", stepping="every-frame", openings="never")
    env.reset(seed=0)
    random = np.random.default_rng(0)
    while not env.step(random.integers(56))[2]:
        pass
    env.save_replay("round.dat")
    replay = icebreaker.read_replay("round.dat")
    agent = Agent("sac", replay.game, "p2")
    for _round in range(2):
        states = [replay.game.start(), *replay.states()]
        assert [agent.key(state) for state in states[:-1]] == replay.keys[:, 1].tolist()
    assert len(set(replay.keys[:, 1])) > 3
    with pytest.raises(ValueError, match="frame 5 is out of place"):
        agent.key(states[5])


@pytest.mark.parametrize("name", icebreaker.agent_names())
def test_any_agent_gives_a_legal_move(name):
    game = Game()
    agent = Agent(name, game, "p2")
    for state in (game.start(), *(game.rollout(game.start(), 50 * n, seed=n) for n in range(1, 6))):
        assert agent.move(state) in (game.legal_moves(state, "p2") or [None])


def test_the_champion_takes_a_knock_out():
    game = Game()
    state = game.standing(80)
    state.p1.hp = state.p2.hp = 1
    game.begin_action(state, "p2", Action.STAND_RECOV)
    before = state.copy()
    move = Agent("icebreaker", game, "p1").move(state)
    assert state == before
    assert game.winner(game.rollout(state, 25, p1=[move], then="rest")) == "p1"


@pytest.mark.parametrize("rules", ["4.50", "7.1"])
@pytest.mark.parametrize("own_keys", [False, True])
def test_the_present_is_exact_while_the_opponent_stands(rules, own_keys):
    game = Game("SLEET", "BERG", rules=rules, round_frames=400)
    predictor, random, key = Predictor(game, "p2"), np.random.default_rng(0), 0
    for _round in range(2):
        state, past = game.start(), [None] * 14
        while not game.is_over(state):
            game.step(state, 0, key)
            past.append(state.copy())
            assert visible(predictor.observe(past[-15], state.p2.control)) == visible(state)
            if own_keys:
                key = predictor.sent(int(random.integers(128)) if state.frame % 4 == 0 else key)
                continue
            if moves := predictor.legal_moves:
                assert np.array_equal(predictor.action_mask(), game.action_mask(state, "p2"))
                predictor.start(moves[random.integers(len(moves))])
            key = predictor.key()


def test_a_forgotten_key_is_an_error():
    predictor = Predictor(Game(), "p1")
    predictor.observe(None, True)
    with pytest.raises(ValueError, match="on every frame"):
        predictor.observe(None, True)


def test_keys_convert_to_pyftgs_and_back():
    key = icebreaker.to_pyftg_key(Key.DOWN | Key.LEFT | Key.B)
    assert {name for name in "ABCURDL" if getattr(key, name)} == set("DLB")
    assert [icebreaker.from_pyftg_key(icebreaker.to_pyftg_key(k)) for k in range(128)] == [
        *range(128)
    ]


@pytest.mark.filterwarnings("ignore:The predictor has seen the rules of 7.1")
def test_the_real_servers_messages_give_its_states_and_its_rules(reference):
    replay, characters = captured_replay(reference), reference / "characters/official"
    frames = zip(replay.states(), [*replay.keys[1:, 0], 0], strict=True)
    right = 0
    for message in captured_messages(reference):
        if message.state_flag == 1:
            game_data = GameData.from_proto(message.game_data)
            predictor = Predictor.for_pyftg(game_data, True, characters)
        elif message.state_flag == 3:
            truth, next_key = next(frames)
            shown = replay.game.from_pyftg(FrameData.from_proto(message.non_delay_frame_data))
            assert visible(shown) == visible(truth)
            present = predictor.observe(
                FrameData.from_proto(message.frame_data), message.is_control
            )
            assert present.frame == truth.frame
            right += present.p1.action == truth.p1.action
            predictor.sent(next_key)
    assert right > 0.85 * len(replay)
    assert predictor.game.rules == "7.1"
