package struct;

public class ScreenData {}
