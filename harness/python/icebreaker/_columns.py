"""A name for each value of the observations, in the encoders' order."""

from icebreaker._actions import ATTACKS
from icebreaker._core import Action, Stance

_SIDES = ("own", "their")
_DOINGS = "waiting advancing guarding leaping blocked hurt attacking throwing"


def observation_columns(observation: str) -> list[str]:
    """Names each value of the observation "data", "present", "present-2" or "prompt"."""
    makers = {"data": _data, "present": _present, "present-2": _present_2, "prompt": _present_2}
    name = observation.lower().removesuffix("-1")
    if name not in makers:
        raise ValueError(
            f"Give 'data' or 'present' or 'present-2' or 'prompt', not {observation!r}."
        )
    return makers[name]()


def _each(prefix: str, names: str) -> list[str]:
    return [f"{prefix}{name}" for name in names.split()]


def _data() -> list[str]:
    columns = []
    for side in _SIDES:
        columns += _each(
            f"{side}.", "hp energy x y vx_not_negative speed_x vy_not_negative speed_y"
        )
        columns += [f"{side}.action.{action.name}" for action in Action]
        columns += [f"{side}.timer"]
    columns += ["frame"]
    for owner in ("p1.projectile0.", "p1.projectile1.", "p2.projectile0.", "p2.projectile1."):
        columns += _each(owner, "damage x y")
    return columns


def _present() -> list[str]:
    columns = _each("", "time_left last_seconds hp_lead distance near_distance height_difference")
    columns += [f"range.{band}" for band in range(8)]
    columns += _each("", "frame_advantage surprise their_free_frames facing_each_other")
    for side in _SIDES:
        columns += _each(f"{side}.", "hp low_hp energy low_energy super_share has_super room")
        columns += _each(f"{side}.", "cornered altitude height width vx vy")
        columns += [f"{side}.stance.{stance.name}" for stance in Stance]
        columns += _each(f"{side}.doing.", _DOINGS)
        columns += _each(f"{side}.", "control wait short_wait combo")
        columns += _each(f"{side}.move.", "starts lands damage high middle low throw")
        columns += _each(f"{side}.move.", "knocks_down is_projectile confirmed")
        columns += _each(f"{side}.projectile.", "exists lands damage x y")
        for attack in ATTACKS if side == "own" else ():
            columns += _each(f"own.{attack.name}.", "lands damage")
        columns += _each(f"{side}.attacks.", "fastest hardest landing")
    return columns


def _present_2() -> list[str]:
    columns = [*_present(), "rules_of_7_1"]
    for attack in ATTACKS:
        columns += _each(f"own.{attack.name}.", "links recovery")
    for side in _SIDES:
        columns += _each(f"{side}.", "walk_speed jump_speed hit_stun super_damage")
    return columns
