package icebreaker.host;

import java.awt.image.BufferedImage;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import struct.ScreenData;

/** The black picture that the server shows under --disable-window. */
final class BlackScreen {
  private static final int WIDTH = 960;
  private static final int HEIGHT = 640;

  private final ByteBuffer pixels = ByteBuffer.allocateDirect(WIDTH * HEIGHT * 3);
  private final ScreenData screen;

  /** ScreenData's constructor reads from OpenGL, and would crash without a display. */
  BlackScreen() throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    screen = (ScreenData) unsafe.getMethod("allocateInstance", Class.class)
                 .invoke(instance.get(null), ScreenData.class);
    Versions.setIfPresent(ScreenData.class, screen, "displayByteBuffer", pixels);
    Versions.setIfPresent(ScreenData.class, screen, "displayBufferedImage",
        new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB));
  }

  /** Reading the bytes uses them up, so each frame gets them back. */
  ScreenData next() {
    pixels.clear();
    return screen;
  }
}
