package struct;

public class AudioData {
  public AudioData(float[][] raw) {}
  public native float[][] getRawData();
  public native short[][] getRawShortData();
}
