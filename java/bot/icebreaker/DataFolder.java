package icebreaker;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * data/aiData/NAME, the only place that a bot may touch. The rules ask for java.io and short
 * names.
 */
final class DataFolder {
  private static final String LIBRARY_COPY = "lib-[0-9a-f]{8}\\.\\w+";
  private static final String UNFINISHED = "new-[0-9a-f]{8}\\.tmp";
  private static final String MEMORY = "mem-[0-9a-f]{8}\\.json";
  private static final String SET_ASIDE = ".*\\.b(ak|\\d+)";
  private static final long ABANDONED_AFTER_MILLIS = 60_000;
  private static final int MAX_FILE_MEGABYTES = 16;
  private static final int MAX_SOUND_MEGABYTES = 50;

  private final File path;

  DataFolder(String botName) {
    path = new File("data/aiData", botName);
  }

  /** A hash, because the names may be long or hold anything. */
  static String memoryName(String opponent, String character) {
    return String.format("mem-%08x.json", (opponent + "/" + character).hashCode());
  }

  /** The profiles, the files that they may name, the sounds, and this one memory. */
  Map<String, byte[]> read(String memoryName, Consumer<String> report) {
    Map<String, byte[]> files = new TreeMap<>();
    for (File file : list()) {
      String name = file.getName();
      boolean wanted = name.matches(MEMORY)
          ? name.equals(memoryName)
          : file.isFile() && !name.matches(String.join("|", LIBRARY_COPY, UNFINISHED, SET_ASIDE));
      if (!wanted) continue;
      try (FileInputStream in = new FileInputStream(file)) {
        // Of the open file, since the other player may replace the name at any time.
        int size = in.available();
        int limit = SoundFile.isOne(name) ? MAX_SOUND_MEGABYTES : MAX_FILE_MEGABYTES;
        if (size > limit << 20) throw new IOException("it is over the limit of " + limit + " MB");
        byte[] bytes = new byte[size];
        new DataInputStream(in).readFully(bytes);
        files.put(name, bytes);
      } catch (IOException fault) {
        report.accept("plays without " + file + ": " + fault.getMessage());
      }
    }
    return files;
  }

  /** A reader sees a whole file or none, even if both players write at once. */
  void write(String name, byte[] bytes) throws IOException {
    File target = new File(path, name);
    File finished = writeNew("new", ".tmp", bytes);
    // Windows does not rename over a file.
    if (finished.renameTo(target) || target.delete() && finished.renameTo(target)) return;
    finished.delete();
    throw new IOException("cannot replace " + target);
  }

  File writeLibrary(String suffix, byte[] bytes) throws IOException {
    return writeNew("lib", suffix, bytes);
  }

  void removeLeftovers() {
    for (File file : list()) {
      boolean abandoned = file.getName().matches(UNFINISHED)
          && System.currentTimeMillis() - file.lastModified() > ABANDONED_AFTER_MILLIS;
      if (abandoned || file.getName().matches(LIBRARY_COPY)) file.delete();
    }
  }

  private File[] list() {
    File[] files = path.listFiles();
    return files == null ? new File[0] : files;
  }

  private File writeNew(String prefix, String suffix, byte[] bytes) throws IOException {
    if (!path.mkdirs() && !path.isDirectory())
      throw new IOException("cannot make the folder " + path);
    File file = new File(
        path, String.format("%s-%08x%s", prefix, ThreadLocalRandom.current().nextInt(), suffix));
    try (FileOutputStream out = new FileOutputStream(file)) {
      out.write(bytes);
    } catch (IOException fault) {
      file.delete();
      throw fault;
    }
    return file;
  }
}
