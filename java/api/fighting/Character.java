package fighting;

public class Character {}
