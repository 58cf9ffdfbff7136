package icebreaker.host;

import java.lang.reflect.Field;

/** The host is built against 4.50, and reaches what other versions have by reflection. */
final class Versions {
  private Versions() {}

  static boolean is6() {
    return Versions.class.getResource("/grpc/GrpcServer.class") != null
        && Versions.class.getResource("/service/SocketServer.class") == null;
  }

  /** Sets the field if this version has it. The object is null for a static one. */
  static void setIfPresent(Class<?> type, Object object, String name, Object value)
      throws IllegalAccessException {
    for (Field field : type.getDeclaredFields()) {
      if (!field.getName().equals(name)) continue;
      field.setAccessible(true);
      field.set(object, value);
    }
  }
}
