package py4j;

public class GatewayServer {
  public GatewayServer(Object entryPoint, int port) {}
  public native void start();
  public native int getListeningPort();
}
