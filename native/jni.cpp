// The native methods of icebreaker.Native, each one call of the C interface. No Java reference is
// kept, so the class loader can be collected and the library unloaded.
#include <jni.h>

#include <version>

#include "native/icebreaker.h"

namespace {

IcebreakerPlayer* player_at(jlong handle) {
  return reinterpret_cast<IcebreakerPlayer*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

struct JavaBytes {
  JNIEnv* env;
  jbyteArray array = nullptr;

  static void receive(void* context, const char* text, size_t size) {
    auto& self = *static_cast<JavaBytes*>(context);
    self.array = self.env->NewByteArray(static_cast<jsize>(size));
    if (self.array == nullptr) return;  // Java is about to get an OutOfMemoryError.
    self.env->SetByteArrayRegion(self.array, 0, static_cast<jsize>(size),
                                 reinterpret_cast<const jbyte*>(text));
  }
};

}  // namespace

#if defined(__GLIBCXX__) && !defined(_WIN32)
namespace __gnu_cxx {       // NOLINT(bugprone-reserved-identifier)
void __freeres() noexcept;  // NOLINT(bugprone-reserved-identifier)
}
// Our private copy of libstdc++ reserves 73 kB for exceptions, and would leak it at every unload.
[[gnu::destructor]] static void release_exception_pool() { __gnu_cxx::__freeres(); }
#endif

extern "C" {

ICEBREAKER_EXPORT jlong Java_icebreaker_Native_open(JNIEnv* env, jclass /*type*/,
                                                    jbyteArray setup) {
  const jsize size = env->GetArrayLength(setup);
  jbyte* bytes = env->GetByteArrayElements(setup, nullptr);
  if (bytes == nullptr) return 0;
  IcebreakerPlayer* player = icebreaker_open(reinterpret_cast<const char*>(bytes), size);
  env->ReleaseByteArrayElements(setup, bytes, JNI_ABORT);
  return reinterpret_cast<jlong>(player);
}

ICEBREAKER_EXPORT jint Java_icebreaker_Native_act(JNIEnv* env, jclass /*type*/, jlong handle,
                                                  jobject frame, jint size) {
  return icebreaker_act(player_at(handle),
                        static_cast<const char*>(env->GetDirectBufferAddress(frame)), size);
}

ICEBREAKER_EXPORT jint Java_icebreaker_Native_hear(JNIEnv* env, jclass /*type*/, jlong handle,
                                                   jobject frame, jint size) {
  return icebreaker_hear(player_at(handle),
                         static_cast<const char*>(env->GetDirectBufferAddress(frame)), size);
}

ICEBREAKER_EXPORT jint Java_icebreaker_Native_listens(JNIEnv* /*env*/, jclass /*type*/,
                                                      jlong handle) {
  return icebreaker_listens(player_at(handle));
}

ICEBREAKER_EXPORT void Java_icebreaker_Native_roundEnd(JNIEnv* /*env*/, jclass /*type*/,
                                                       jlong handle, jint p1_hp, jint p2_hp,
                                                       jint frames) {
  icebreaker_round_end(player_at(handle), p1_hp, p2_hp, frames);
}

ICEBREAKER_EXPORT jbyteArray Java_icebreaker_Native_close(JNIEnv* env, jclass /*type*/,
                                                          jlong handle) {
  JavaBytes memory{env};
  icebreaker_close(player_at(handle), JavaBytes::receive, &memory);
  return memory.array;
}

ICEBREAKER_EXPORT jbyteArray Java_icebreaker_Native_takeReports(JNIEnv* env, jclass /*type*/,
                                                                jlong handle) {
  JavaBytes reports{env};
  icebreaker_take_reports(player_at(handle), JavaBytes::receive, &reports);
  return reports.array;
}

ICEBREAKER_EXPORT void Java_icebreaker_Native_free(JNIEnv* /*env*/, jclass /*type*/, jlong handle) {
  icebreaker_free(player_at(handle));
}

}  // extern "C"
