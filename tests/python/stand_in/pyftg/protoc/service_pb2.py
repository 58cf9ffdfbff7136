"""A reader of proto3, for the server's messages. Fields are listed in order of number."""

from icebreaker import Action, Stance


def _varint(data, at):
    value = shift = 0
    while data[at] & 128:
        value, shift, at = value | (data[at] & 127) << shift, shift + 7, at + 1
    value |= data[at] << shift
    return value - (value >> 63 << 64), at + 1


def _packed(data):
    values, at = [], 0
    while at < len(data):
        value, at = _varint(data, at)
        values.append(value)
    return values


def _message(names, lists=(), **readers):
    fields = names.split()

    class Message:
        def __init__(self, data=b""):
            self.ParseFromString(data)

        def __getattr__(self, name):
            if name not in fields:
                raise AttributeError(name)
            return [] if name in lists else readers[name](0) if name in ("state", "action") else 0

        def ParseFromString(self, data):
            at = 0
            while at < len(data):
                tag, at = _varint(data, at)
                value, at = _varint(data, at)
                if tag & 7 == 2:
                    value, at = data[at : at + value], at + value
                name = fields[(tag >> 3) - 1]
                value = readers[name](value) if name in readers else value
                setattr(self, name, [*getattr(self, name), value] if name in lists else value)

    return Message


_Area = _message("left right top bottom")
_Attack = _message(
    "setting_hit_area setting_speed_x setting_speed_y current_hit_area current_frame "
    "player_number speed_x speed_y start_up active hit_damage guard_damage start_add_energy "
    "hit_add_energy guard_add_energy give_energy impact_x impact_y give_guard_recov attack_type "
    "down_prop is_projectile is_live empty_flag identifier",
    setting_hit_area=_Area,
    current_hit_area=_Area,
)
_Character = _message(
    "player_number hp energy x y left right top bottom speed_x speed_y state action front control "
    "attack_data remaining_frame hit_confirm graphic_size_x graphic_size_y graphic_adjust_x "
    "hit_count last_hit_frame sound_slot",
    state=Stance,
    action=Action,
    attack_data=_Attack,
)
_Frame = _message(
    "character_data current_frame_number current_round projectile_data empty_flag front",
    lists=("character_data", "projectile_data"),
    character_data=_Character,
    projectile_data=_Attack,
    front=_packed,
)
_Game = _message(
    "max_hps max_energies character_names ai_names",
    lists=("character_names", "ai_names"),
    max_hps=_packed,
    character_names=bytes.decode,
    ai_names=bytes.decode,
)
PlayerGameState = _message(
    "state_flag is_control frame_data non_delay_frame_data screen_data audio_data game_data "
    "round_result",
    frame_data=_Frame,
    non_delay_frame_data=_Frame,
    audio_data=_message(
        "raw_data_as_bytes fft_data spectrogram_data_as_bytes", lists=("fft_data",)
    ),
    game_data=_Game,
    round_result=_message("current_round remaining_hps elapsed_frame", remaining_hps=_packed),
)
