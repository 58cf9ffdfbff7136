package input;

import struct.Key;

public class KeyData {
  public KeyData(Key[] keys) {}
}
