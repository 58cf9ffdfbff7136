// What `package` does with libraries for each processor. Their headers are all that it reads.
#include "harness/jobs/entry/jar_library.hpp"

#include <elf.h>

#include "harness/jobs/entry/package.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

std::string elf_header_for(Elf64_Half processor) {
  const Elf64_Ehdr header{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3}, .e_machine = processor};
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

class JarLibraries : public ProgramTest {
 protected:
  void SetUp() override {
    NEEDS_LOADABLE_LIBRARY();
    fs::copy_file(build_folder() / "tests/MyBot.bot", path("my.bot"));
    write_file(path("my.files/source/bot.cpp"), "");
  }

  // Packages my.bot, and returns what keeps it from being submitted.
  Words package() {
    const Bot bot{"Mine", find_profiles(path("my.bot").string())};
    install_bot(bot, path("entry"));
    write_submission(bot, path("entry"), {});
    return portability_problems(bot);
  }

  [[nodiscard]] std::optional<std::string> in_jar(const JarLibrary& library) const {
    return zip_entry(path("entry/data/ai/Mine.jar"), std::string(library.entry));
  }

  [[nodiscard]] std::string readme() const {
    return zip_entry(path("entry/Mine.zip"), "Mine/README.md").value_or("");
  }
};

TEST_F(JarLibraries, OneForArmIsNotPassedOffAsX86) {
  write_file(path("my.files/libicebreaker.so"), elf_header_for(EM_AARCH64));
  EXPECT_THAT(package(), testing::Contains(HasSubstr("Mine's Linux library is for ARM")));
  EXPECT_EQ(in_jar(arm_library), elf_header_for(EM_AARCH64));
  EXPECT_FALSE(in_jar(x86_library));
  EXPECT_THAT(readme(), HasSubstr("on 64-bit ARM Linux, and nothing else"));
}

TEST_F(JarLibraries, ThePortableOneJoinsOneForArm) {
  write_file(path("my.files/libicebreaker.so"), elf_header_for(EM_AARCH64));
  write_file(path("my.files/portable/libicebreaker.so"), elf_header_for(EM_X86_64));
  EXPECT_THAT(package(), Not(testing::Contains(HasSubstr("Linux library"))));
  EXPECT_EQ(in_jar(arm_library), elf_header_for(EM_AARCH64));
  EXPECT_EQ(in_jar(x86_library), elf_header_for(EM_X86_64));
  EXPECT_THAT(readme(), HasSubstr("on x86-64 Linux or 64-bit ARM Linux, and"));
}

TEST_F(JarLibraries, ThePortableOneReplacesOneForX86) {
  write_file(path("my.files/libicebreaker.so"), elf_header_for(EM_X86_64));
  write_file(path("my.files/portable/libicebreaker.so"), elf_header_for(EM_X86_64) + "portable");
  package();
  EXPECT_EQ(in_jar(x86_library), elf_header_for(EM_X86_64) + "portable");
  EXPECT_FALSE(in_jar(arm_library));
  EXPECT_THAT(readme(), HasSubstr("on x86-64 Linux, and"));
}

TEST_F(JarLibraries, AnyOtherIsRefused) {
  for (const std::string& bytes : {elf_header_for(EM_RISCV), std::string("not a library")}) {
    write_file(path("my.files/libicebreaker.so"), bytes);
    EXPECT_THAT(error_of([&] { package(); }), HasSubstr("is not a Linux library for x86-64 or"));
  }
}

}  // namespace
}  // namespace icebreaker
