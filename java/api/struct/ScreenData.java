package struct;

import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;

public class ScreenData {
  public native ByteBuffer getDisplayByteBuffer();
  public native BufferedImage getDisplayBufferedImage();
  public native byte[] getDisplayByteBufferAsBytes();
  public native byte[] getDisplayByteBufferAsBytes(int width, int height, boolean grey);
}
