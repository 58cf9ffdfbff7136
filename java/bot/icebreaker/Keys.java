package icebreaker;

import struct.Key;

/** A key as the bits of a replay file. */
public final class Keys {
  private Keys() {}

  public static Key fromBits(int bits) {
    Key key = new Key();
    key.A = (bits & 1) != 0;
    key.B = (bits & 2) != 0;
    key.C = (bits & 4) != 0;
    key.D = (bits & 8) != 0;
    key.L = (bits & 16) != 0;
    key.R = (bits & 32) != 0;
    key.U = (bits & 64) != 0;
    return key;
  }

  /** The server takes null for no key. */
  public static int toBits(Key key) {
    if (key == null) return 0;
    boolean[] held = {key.A, key.B, key.C, key.D, key.L, key.R, key.U};
    int bits = 0;
    for (int bit = 0; bit < held.length; bit++) bits |= held[bit] ? 1 << bit : 0;
    return bits;
  }
}
