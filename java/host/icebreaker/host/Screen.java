package icebreaker.host;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import struct.ScreenData;

/**
 * One frame's pictures, which the referee draws when the bot asks for them. It is public for py4j.
 * harness/game/jvm/jar_screen.cpp is the other end.
 */
public final class Screen extends ScreenData {
  private static final int WIDTH = 960;
  private static final int HEIGHT = 640;
  private static final int LONGEST_SIDE = 4096;

  private Channel channel;
  private int number;
  private ByteBuffer window;
  private BufferedImage image;

  private Screen() {}

  /** ScreenData's constructor reads from OpenGL, and would crash without a display. */
  static final class Maker {
    private final Channel channel;
    private final Object unsafe;
    private final Method allocate;

    Maker(Channel channel) throws ReflectiveOperationException {
      this.channel = channel;
      Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      unsafe = instance.get(null);
      allocate = unsafe.getClass().getMethod("allocateInstance", Class.class);
    }

    Screen make(int number) throws ReflectiveOperationException {
      Screen screen = (Screen) allocate.invoke(unsafe, Screen.class);
      screen.channel = channel;
      screen.number = number;
      return screen;
    }
  }

  /** Before 7.0 this is the bot's own picture. From then on there is only the window's. */
  @Override
  public byte[] getDisplayByteBufferAsBytes(int width, int height, boolean grey) {
    return fetch(Versions.IS_7, width, height, grey);
  }

  /** Before 7.0, reading the window's bytes uses them up. */
  @Override
  public byte[] getDisplayByteBufferAsBytes() {
    if (Versions.IS_7) return fetch(true, WIDTH, HEIGHT, false);
    byte[] bytes = new byte[getDisplayByteBuffer().remaining()];
    window.get(bytes);
    return bytes;
  }

  /** As from OpenGL, with the bottom row first. */
  @Override
  public ByteBuffer getDisplayByteBuffer() {
    if (window != null) return window;
    byte[] rows = fetch(true, WIDTH, HEIGHT, false);
    window = ByteBuffer.allocateDirect(rows.length).order(ByteOrder.nativeOrder());
    for (int row = HEIGHT - 1; row >= 0; row--) window.put(rows, 3 * WIDTH * row, 3 * WIDTH);
    window.rewind();
    return window;
  }

  @Override
  public BufferedImage getDisplayBufferedImage() {
    if (image != null) return image;
    byte[] bytes = getDisplayByteBufferAsBytes(WIDTH, HEIGHT, false);
    image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    for (int i = 0; i < pixels.length; i++)
      pixels[i] =
          (bytes[3 * i] & 255) << 16 | (bytes[3 * i + 1] & 255) << 8 | bytes[3 * i + 2] & 255;
    return image;
  }

  private byte[] fetch(boolean ofWindow, int width, int height, boolean grey) {
    if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE)
      throw new IllegalArgumentException(
          "A picture is from 1 to " + LONGEST_SIDE + " pixels each way");
    return channel.ask(number, ofWindow ? 1 : 0, width, height, grey ? 1 : 0);
  }
}
