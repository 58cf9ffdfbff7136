package icebreaker.host;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The pipes to the referee. Standard output is left to the jar's chatter. */
final class Channel {
  private static final int LONGEST_CAUSE = 500;

  private final DataInputStream in;
  private final OutputStream out;
  private boolean owesReply;

  Channel() throws IOException {
    in = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/3")));
    out = new FileOutputStream("/dev/fd/4");
  }

  /** Null when the referee has no more to ask. */
  ByteBuffer receive() throws IOException {
    try {
      ByteBuffer request = ByteBuffer.wrap(read());
      synchronized (this) {
        owesReply = true;
        notifyAll();
      }
      return request;
    } catch (EOFException end) {
      return null;
    }
  }

  /**
   * Puts a question to the referee, which listens only while it awaits a reply. Any of the bot's
   * threads may call this.
   */
  synchronized byte[] ask(int... numbers) {
    ByteBuffer question =
        ByteBuffer.allocate(2 + 4 * numbers.length).put((byte) '=').put((byte) '?');
    for (int number : numbers) question.putInt(number);
    try {
      while (!owesReply) wait();
      write(question.array());
      return read();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interruption);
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

  private synchronized void send(byte[] reply) throws IOException {
    owesReply = false;
    write(reply);
  }

  private byte[] read() throws IOException {
    byte[] body = new byte[Integer.reverseBytes(in.readInt())];
    in.readFully(body);
    return body;
  }

  private void write(byte[] body) throws IOException {
    out.write(ByteBuffer.allocate(4 + body.length)
                  .putInt(Integer.reverseBytes(body.length))
                  .put(body)
                  .array());
  }
}
