package struct;

public class AudioBuffer {}
