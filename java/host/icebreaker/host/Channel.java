package icebreaker.host;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The pipes to the referee. Standard output is left to the jar's chatter. */
final class Channel {
  private static final int LONGEST_CAUSE = 500;

  private final DataInputStream in;
  private final OutputStream out;

  Channel() throws IOException {
    in = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/3")));
    out = new FileOutputStream("/dev/fd/4");
  }

  /** Null when the referee has no more to ask. */
  ByteBuffer receive() throws IOException {
    try {
      byte[] body = new byte[Integer.reverseBytes(in.readInt())];
      in.readFully(body);
      return ByteBuffer.wrap(body);
    } catch (EOFException end) {
      return null;
    }
  }

  void reply(int value, int checksum, int microseconds) throws IOException {
    send(ByteBuffer.allocate(14)
             .put((byte) '=')
             .put((byte) '=')
             .putInt(value)
             .putInt(checksum)
             .putInt(microseconds)
             .array());
  }

  /** It goes as an answer, since the referee puts Java's errors into words of its own. */
  void reportError(String error) throws IOException {
    send(("=!" + error.substring(0, Math.min(error.length(), LONGEST_CAUSE)))
             .getBytes(StandardCharsets.UTF_8));
  }

  private void send(byte[] body) throws IOException {
    out.write(ByteBuffer.allocate(4 + body.length)
                  .putInt(Integer.reverseBytes(body.length))
                  .put(body)
                  .array());
  }
}
