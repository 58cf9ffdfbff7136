package icebreaker.rehearsal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import struct.AttackData;
import struct.CharacterData;
import struct.FrameData;
import struct.GameData;
import struct.MotionData;

/**
 * One side of a recorded game, as harness/jobs/entry/script.cpp writes it: all that the bot was
 * shown.
 *
 * <p>The property rehearsal.blind hides the fighters, as --blind-player does, and rehearsal.names
 * gives both players one name, as -a does.
 */
final class Script extends GameData {
  private static final int ACTIONS = 56;

  final boolean isP1;
  final List<List<Frame>> rounds = new ArrayList<>();

  private final String[] botNames = new String[2];
  private final String[] characterNames = new String[2];
  private final int[] hp = new int[2];
  private final List<ArrayList<MotionData>> motions = new ArrayList<>();

  Script(String file) throws IOException {
    ByteBuffer in =
        ByteBuffer.wrap(Files.readAllBytes(Paths.get(file))).order(ByteOrder.LITTLE_ENDIAN);
    in.getInt(); // The setup's length, version and seed.
    in.getInt();
    in.getLong();
    isP1 = in.getInt() == 0;
    in.getInt(); // The deadline, profile and memory are the jar's own business.
    text(in);
    text(in);
    for (int side = 0; side < 2; side++) {
      botNames[side] = text(in);
      characterNames[side] = text(in);
      hp[side] = in.getInt();
      in.getInt(); // Its motions follow.
      motions.add(new ArrayList<>());
      for (int action = 0; action < ACTIONS; action++)
        motions.get(side).add(new Records.Motion(in));
    }
    in.getInt(); // No files.
    in.getInt(); // No sounds.
    List<Frame> round = new ArrayList<>();
    while (in.hasRemaining()) {
      if (in.getInt() > 0) {
        round.add(new Frame(in));
      } else {
        rounds.add(round);
        round = new ArrayList<>();
      }
    }
  }

  @Override
  public ArrayList<MotionData> getMotionData(boolean ofP1) {
    return motions.get(ofP1 ? 0 : 1);
  }

  @Override
  public int getMaxHP(boolean ofP1) {
    return hp[ofP1 ? 0 : 1];
  }

  @Override
  public String getCharacterName(boolean ofP1) {
    return characterNames[ofP1 ? 0 : 1];
  }

  @Override
  public String getAiName(boolean ofP1) {
    return System.getProperty("rehearsal.names", botNames[ofP1 ? 0 : 1]);
  }

  private static String text(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  static final class Frame extends FrameData {
    final boolean inControl;

    private final boolean empty;
    private final CharacterData[] fighters = new CharacterData[2];
    private final Deque<AttackData> projectiles = new ArrayDeque<>();
    private int round = -1;
    private int roundFrames;
    private int number = -1;

    Frame(ByteBuffer in) {
      inControl = in.getInt() != 0;
      empty = in.getInt() != 0;
      if (empty) return;
      round = in.getInt();
      roundFrames = in.getInt();
      number = in.getInt() - 1;
      for (int side = 0; side < 2; side++) fighters[side] = new Records.Fighter(in);
      for (int count = in.getInt(); count > 0; count--) projectiles.add(new Records.Attack(in));
    }

    @Override
    public CharacterData getCharacter(boolean ofP1) {
      return Boolean.getBoolean("rehearsal.blind") ? null : fighters[ofP1 ? 0 : 1];
    }

    @Override
    public boolean isFront(boolean ofP1) {
      return fighters[ofP1 ? 0 : 1].isFront();
    }

    @Override
    public boolean getEmptyFlag() {
      return empty;
    }

    @Override
    public int getRound() {
      return round;
    }

    @Override
    public int getFramesNumber() {
      return number;
    }

    @Override
    public int getRemainingFramesNumber() {
      return roundFrames - number;
    }

    @Override
    public Deque<AttackData> getProjectiles() {
      return projectiles;
    }
  }
}
