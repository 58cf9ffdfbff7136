package setting;

public class FlagSetting {
  public static boolean limitHpFlag, muteFlag;
}
