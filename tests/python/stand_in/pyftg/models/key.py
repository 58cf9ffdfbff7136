from dataclasses import dataclass


@dataclass
class Key:
    A: bool = False
    B: bool = False
    C: bool = False
    U: bool = False
    R: bool = False
    D: bool = False
    L: bool = False
