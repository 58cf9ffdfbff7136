package icebreaker.host;

import aiinterface.AIInterface;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import struct.CharacterData;
import struct.FrameData;

/**
 * Seats somebody else's jar for the referee, in lock step. harness/game/jvm/jar_seat.cpp is the
 * other end.
 *
 * <p>The referee sends only keys. The official engine plays them here too, so the jar is shown the
 * very objects that the server would show it.
 */
public final class Host {
  private static final int HIDDEN_FRAMES = 14;
  private static final int DEEPEST_CAUSE = 5;

  private final Channel channel = new Channel();
  private final Deque<FrameData> hidden = new ArrayDeque<>();
  private final Gateway gateway;
  private URLClassLoader loader;
  private Player player;
  private Engine engine;
  private Screen.Maker screens;
  private ThinkingTime thinking;
  private String name;
  private boolean isP1;
  private int checksum;
  private int microseconds;

  private Host(Gateway gateway) throws IOException {
    this.gateway = gateway;
  }

  /** An argument means that the bot is Python's, and names the pipe to send py4j's port to. */
  public static void main(String[] arguments) throws IOException {
    Gateway gateway = arguments.length > 0 ? new Gateway() : null;
    if (gateway != null) {
      try (OutputStream port = new FileOutputStream(arguments[0])) {
        port.write((gateway.open() + "\n").getBytes(StandardCharsets.US_ASCII));
      }
    }
    Host host = new Host(gateway);
    for (ByteBuffer request; (request = host.channel.receive()) != null;) host.answer(request);
    Runtime.getRuntime().halt(0); // The jar may have left threads running.
  }

  private void answer(ByteBuffer request) throws IOException {
    try {
      microseconds = 0;
      int value = serve(request);
      channel.reply(value, checksum, microseconds);
    } catch (Throwable fault) {
      player = null; // After an OutOfMemoryError, this makes room.
      fault.printStackTrace();
      channel.reportError(describe(fault));
    }
  }

  private int serve(ByteBuffer request) throws IOException, ReflectiveOperationException {
    int kind = request.get();
    switch (kind) {
      case 'G':
        startEngine(request);
        return Versions.IS_7 ? 0 : 1; // Whether bots are called in the break.
      case 'L':
        loadBot(request.getInt() != 0, request.getInt() != 0);
        return player.wants();
      case 'R':
        engine.beginRound();
        hidden.clear();
        return 0;
      case 'B':
        return ask(new FrameData(), null, false, request);
      case 'F':
      case 'M': // The bot misses this frame.
        FrameData now = playFrame(request.getInt(), request.getInt());
        FrameData delayed = hidden.size() > HIDDEN_FRAMES ? hidden.removeFirst() : new FrameData();
        return kind == 'M' ? 0 : ask(delayed, now, now.getCharacter(isP1).isControl(), request);
      case 'E':
        player.endRound(engine.round(), request.getInt(), request.getInt(), request.getInt());
        return 0;
      case 'C':
        player.close();
        if (loader != null) loader.close();
        return thinking.threadsLeftRunning();
      default:
        throw new IOException("unknown request " + kind);
    }
  }

  private void startEngine(ByteBuffer request) throws ReflectiveOperationException {
    isP1 = request.getInt() == 0;
    String[] botNames = {text(request), text(request)};
    name = botNames[isP1 ? 0 : 1];
    if (screens == null) screens = new Screen.Maker(channel);
    engine = new Engine(botNames, new String[] {text(request), text(request)},
        new int[] {request.getInt(), request.getInt()}, request.getInt() != 0);
    Engine.setLength(request.getInt(), request.getInt());
  }

  private void loadBot(boolean blind, boolean undelayed)
      throws IOException, ReflectiveOperationException {
    thinking = new ThinkingTime();
    AIInterface bot;
    if (gateway != null) {
      bot = gateway.bot();
    } else {
      loader = new URLClassLoader(new URL[] {new File("data/ai", name + ".jar").toURI().toURL()});
      bot = (AIInterface) loader.loadClass(name).getConstructor().newInstance();
    }
    player = new Player(bot, blind, undelayed);
    bot.initialize(engine.gameData(), isP1);
  }

  private FrameData playFrame(int p1Key, int p2Key) {
    FrameData now = engine.play(p1Key, p2Key);
    checksum = 0;
    for (boolean ofP1 : new boolean[] {true, false}) {
      CharacterData fighter = now.getCharacter(ofP1);
      for (int value : new int[] {fighter.getHp(), fighter.getEnergy(), fighter.getX(),
               fighter.getY(), fighter.getAction().ordinal()}) {
        checksum = 31 * checksum + value;
      }
    }
    hidden.addLast(now);
    return now;
  }

  /** The rest of the request is the number of its screen, and then any sound. */
  private int ask(FrameData delayed, FrameData present, boolean inControl, ByteBuffer request)
      throws ReflectiveOperationException {
    player.sense(screens.make(request.getInt()), request);
    thinking.start();
    int key = player.ask(delayed, present, inControl);
    microseconds = thinking.microseconds();
    return key;
  }

  private static String text(ByteBuffer request) {
    byte[] bytes = new byte[request.getInt()];
    request.get(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** The first cause, at the bot's own innermost line: that is likelier at fault than the JDK's. */
  private String describe(Throwable fault) {
    String place = ownLine(fault);
    for (int depth = 0; depth < DEEPEST_CAUSE && fault.getCause() != null; depth++) {
      fault = fault.getCause();
      if (!ownLine(fault).isEmpty()) place = ownLine(fault);
    }
    return fault + place;
  }

  private String ownLine(Throwable fault) {
    for (StackTraceElement line : fault.getStackTrace()) {
      String file = line.getClassName().replace('.', '/') + ".class";
      if (loader != null && loader.findResource(file) != null) return " at " + line;
    }
    return "";
  }
}
