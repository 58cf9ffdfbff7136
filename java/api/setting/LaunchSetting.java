package setting;

public class LaunchSetting {
  public static int[] maxHp;
  public static String[] aiNames, characterNames;
}
