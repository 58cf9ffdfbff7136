package icebreaker.host;

import aiinterface.AIInterface;
import py4j.GatewayServer;

/** The entry point through which a Python bot takes the jar's place, on the game's own py4j. */
public final class Gateway {
  private volatile AIInterface bot;

  /** Returns the port, which is on 127.0.0.1. */
  int open() {
    GatewayServer server = new GatewayServer(this, 0);
    server.start();
    return server.getListeningPort();
  }

  public void register(AIInterface python) {
    bot = python;
  }

  AIInterface bot() {
    return bot;
  }
}
