package manager;

public class SoundManager {
  public static native SoundManager getInstance();
}
