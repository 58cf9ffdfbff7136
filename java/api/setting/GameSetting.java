package setting;

public class GameSetting {
  public static int ROUND_FRAME_NUMBER, ROUND_MAX;
}
