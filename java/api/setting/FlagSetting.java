package setting;

public class FlagSetting {
  public static boolean enableWindow, limitHpFlag, muteFlag;
}
