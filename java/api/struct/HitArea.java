package struct;

public class HitArea {
  public native int getLeft();
  public native int getRight();
  public native int getTop();
  public native int getBottom();
}
