package struct;

public class ScreenData {
  public native byte[] getDisplayByteBufferAsBytes();
  public native byte[] getDisplayByteBufferAsBytes(int width, int height, boolean grey);
}
