package struct;

public class Key {
  public boolean A, B, C, U, D, L, R;
}
