package icebreaker.host;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** The host is built against 4.50, and reaches what other versions have by reflection. */
final class Versions {
  static final boolean IS_7 = Versions.class.getResource("/service/SocketServer.class") != null;

  private Versions() {}

  static boolean is6() {
    return Versions.class.getResource("/grpc/GrpcServer.class") != null && !IS_7;
  }

  /** The form of this method that takes one argument. Null if this version has none. */
  static Method methodOfOne(Class<?> type, String name) {
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == 1) return method;
    }
    return null;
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
