package icebreaker;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Loads the library, and declares its entry points. */
final class Native {
  static final int HAS_REPORTS = 256;

  private static final int LOAD_ATTEMPTS = 3;

  /** Static, and so one for each class loader. */
  private static boolean loaded;

  private Native() {}

  /**
   * A library file can belong to only one class loader, and the server makes a new loader for every
   * player of every game. So each loads a copy of its own, in the only folder that the rules allow.
   */
  static synchronized void load(DataFolder folder) throws IOException {
    if (loaded) return;
    String library = System.mapLibraryName("icebreaker");
    byte[] bytes = Resources.read(processorFolder() + library);
    // Earlier games' copies stay loaded until their class loaders are collected.
    System.gc();
    for (int attempt = 1; !loaded; attempt++) {
      folder.removeLeftovers();
      File copy = folder.writeLibrary(library.substring(library.lastIndexOf('.')), bytes);
      try {
        System.load(copy.getAbsolutePath());
        loaded = true;
      } catch (UnsatisfiedLinkError fault) {
        // Another server in the same folder may have taken the copy for a leftover.
        if (String.valueOf(fault.getMessage()).contains("failed to map segment"))
          throw new IOException("its folder may be mounted noexec, so move it: " + fault, fault);
        if (copy.exists() || attempt == LOAD_ATTEMPTS) throw fault;
      } finally {
        copy.delete(); // Windows refuses while it is loaded, and a later game removes it.
      }
    }
  }

  /** Where the jar keeps the libraries for this Java's processor. */
  private static String processorFolder() {
    String architecture = System.getProperty("os.arch");
    return architecture.equals("amd64") || architecture.equals("x86_64") ? "" : architecture + "/";
  }

  static native long open(byte[] setup);

  static native int act(long player, ByteBuffer frame, int size);

  static native int hear(long player, ByteBuffer frame, int size);

  static native int listens(long player);

  static native void roundEnd(long player, int p1Hp, int p2Hp, int frames);

  static native byte[] close(long player);

  static native byte[] takeReports(long player);

  static native void free(long player);
}
