package icebreaker.host;

import aiinterface.AIInterface;
import icebreaker.Keys;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import struct.CharacterData;
import struct.FrameData;

/**
 * Seats somebody else's jar for the referee, in lock step. harness/jvm/jar_seat.cpp is the
 * other end.
 *
 * <p>The referee sends only keys. The official engine plays them here too, so the jar is shown the
 * very objects that the server would show it.
 */
public final class Host {
  private static final int HIDDEN_FRAMES = 14;
  private static final int BOT_FAULT = -1;
  private static final int ENGINE_FAULT = -2;
  private static final int DEEPEST_CAUSE = 5;

  private final DataInputStream in;
  private final DataOutputStream out;
  private final Deque<FrameData> hidden = new ArrayDeque<>();
  private URLClassLoader loader;
  private Gateway gateway;
  private AIInterface bot;
  private Engine engine;
  private BlackScreen screen;
  private boolean isP1;
  private int checksum;

  private Host(DataInputStream in, DataOutputStream out) {
    this.in = in;
    this.out = out;
  }

  /** The arguments are the two pipes. Standard output is left to the jar's chatter. */
  public static void main(String[] pipes) throws IOException {
    Host host =
        new Host(new DataInputStream(new BufferedInputStream(new FileInputStream(pipes[0]))),
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(pipes[1]))));
    for (int request; (request = host.in.read()) >= 0;) host.answer(request);
    Runtime.getRuntime().halt(0); // The jar may have left threads running.
  }

  private void answer(int request) throws IOException {
    try {
      int key = serve(request);
      out.writeInt(key);
      out.writeInt(checksum);
    } catch (Throwable fault) {
      fault.printStackTrace();
      byte[] cause = describe(fault).getBytes(StandardCharsets.UTF_8);
      out.writeInt(engine == null ? ENGINE_FAULT : BOT_FAULT);
      out.writeInt(cause.length);
      out.write(cause);
    }
    out.flush();
  }

  private int serve(int request) throws IOException, ReflectiveOperationException {
    switch (request) {
      case 'P':
        gateway = new Gateway();
        return gateway.open();
      case 'G':
        beginGame();
        return 0;
      case 'R':
        engine.beginRound();
        hidden.clear();
        return 0;
      case 'B':
        return ask(new FrameData(), false);
      case 'F':
        return playFrame(in.readInt(), in.readInt());
      case 'E':
        endRound(in.readInt(), in.readInt(), in.readInt());
        return 0;
      case 'C':
        bot.close();
        if (loader != null) loader.close();
        return 0;
      default:
        throw new IOException("unknown request " + request);
    }
  }

  private void beginGame() throws IOException, ReflectiveOperationException {
    isP1 = in.readInt() == 0;
    String[] botNames = {readText(), readText()};
    engine = null;
    if (screen == null) screen = new BlackScreen();
    engine = new Engine(botNames, new String[] {readText(), readText()},
        new int[] {in.readInt(), in.readInt()}, in.readInt() != 0);
    Engine.setLength(in.readInt(), in.readInt());
    bot = gateway != null ? gateway.bot() : load(botNames[isP1 ? 0 : 1]);
    bot.initialize(engine.gameData(), isP1);
  }

  private AIInterface load(String name) throws IOException, ReflectiveOperationException {
    loader = new URLClassLoader(new URL[] {new File("data/ai", name + ".jar").toURI().toURL()});
    return (AIInterface) loader.loadClass(name).getConstructor().newInstance();
  }

  /**
   * From 7.0 a bot may have a form that takes a RoundResult, which by default calls the old one.
   */
  private void endRound(int p1Hp, int p2Hp, int frames) throws ReflectiveOperationException {
    for (Method method : AIInterface.class.getMethods()) {
      if (!method.getName().equals("roundEnd") || method.getParameterCount() != 1) continue;
      method.invoke(bot,
          method.getParameterTypes()[0]
              .getConstructor(int.class, int[].class, int.class)
              .newInstance(engine.round(), new int[] {p1Hp, p2Hp}, frames));
      return;
    }
    bot.roundEnd(p1Hp, p2Hp, frames);
  }

  private int playFrame(int p1Key, int p2Key) {
    FrameData now = engine.play(p1Key, p2Key);
    CharacterData p1 = now.getCharacter(true);
    CharacterData p2 = now.getCharacter(false);
    checksum = 0;
    for (CharacterData fighter : new CharacterData[] {p1, p2}) {
      for (int value : new int[] {fighter.getHp(), fighter.getEnergy(), fighter.getX(),
               fighter.getY(), fighter.getAction().ordinal()}) {
        checksum = 31 * checksum + value;
      }
    }
    hidden.addLast(now);
    return ask(hidden.size() > HIDDEN_FRAMES ? hidden.removeFirst() : new FrameData(),
        (isP1 ? p1 : p2).isControl());
  }

  private int ask(FrameData frame, boolean inControl) {
    bot.getInformation(frame, inControl);
    bot.getScreenData(screen.next());
    bot.processing();
    return Keys.toBits(bot.input());
  }

  private String readText() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private static String describe(Throwable fault) {
    for (int depth = 0; depth < DEEPEST_CAUSE && fault.getCause() != null; depth++)
      fault = fault.getCause();
    StackTraceElement[] stack = fault.getStackTrace();
    return fault + (stack.length > 0 ? " at " + stack[0] : "");
  }
}
