package icebreaker;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** The files inside our own jar. */
final class Resources {
  private Resources() {}

  static byte[] read(String name) throws IOException {
    try (InputStream in = Resources.class.getResourceAsStream(name)) {
      if (in == null) throw new IOException("the jar was packaged without " + name);
      return readAll(in);
    }
  }

  /** Java 8 has no readAllBytes. */
  static byte[] readAll(InputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int count; (count = in.read(chunk)) > 0;) bytes.write(chunk, 0, count);
    return bytes.toByteArray();
  }
}
