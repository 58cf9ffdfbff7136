# find_package(Icebreaker) from the build folder, `cmake --install`, and the .deb.
include(CMakePackageConfigHelpers)

# The program stays beside its share/, and bin/ gets a link to it.
set(home lib/icebreaker)

set(libraries icebreaker_simulator icebreaker_agents icebreaker_native icebreaker_referee icebreaker_sdk)
if(TARGET icebreaker_jni)
  list(APPEND libraries icebreaker_c_interface icebreaker_jni)
endif()
if(ICEBREAKER_ALL_COMMANDS)
  add_dependencies(icebreaker ${libraries})
endif()
foreach(library IN LISTS libraries)
  string(REPLACE icebreaker_ "" name ${library})
  set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
endforeach()
set_target_properties(icebreaker_sdk PROPERTIES EXPORT_NAME testing)
install(TARGETS ${libraries} EXPORT Icebreaker ARCHIVE DESTINATION ${home} OBJECTS DESTINATION ${home})
install(EXPORT Icebreaker NAMESPACE Icebreaker:: FILE IcebreakerTargets.cmake DESTINATION ${home}/share/cmake)
export(EXPORT Icebreaker NAMESPACE Icebreaker:: FILE ${SHARE}/cmake/IcebreakerTargets.cmake)

# A bot's source keeps compiling with every later release.
set(version_file ${SHARE}/cmake/IcebreakerConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion)
set(cmake_files cmake/IcebreakerConfig.cmake cmake/Bots.cmake cmake/jar_exports.map)
foreach(file IN LISTS cmake_files)
  share_resource(${file} ${file})
endforeach()
install(FILES ${cmake_files} ${version_file} DESTINATION ${home}/share/cmake)

# Where find_package looks without a hint, and where PATH does.
set(links ${PROJECT_BINARY_DIR}/links)
file(WRITE ${links}/IcebreakerConfig.cmake
  "include(\${CMAKE_CURRENT_LIST_DIR}/../../icebreaker/share/cmake/IcebreakerConfig.cmake)\n")
install(FILES ${links}/IcebreakerConfig.cmake ${version_file} DESTINATION lib/cmake/Icebreaker)
file(CREATE_LINK ../${home}/icebreaker ${links}/icebreaker SYMBOLIC)
install(FILES ${links}/icebreaker DESTINATION bin)

# The two public headers, and what they include.
install(FILES agents/sdk/icebreaker/bot.hpp harness/sdk/icebreaker/testing.hpp DESTINATION include/icebreaker)
list(TRANSFORM ICEBREAKER_BOT_INTERFACE PREPEND agents/ OUTPUT_VARIABLE agent_headers)
foreach(header ${agent_headers}
    simulator/action simulator/batch/batch simulator/batch/instruction_set simulator/batch/lanes
    simulator/character simulator/error simulator/key_history simulator/move_keys simulator/random
    simulator/rollout simulator/script simulator/state simulator/step simulator/text/named_text simulator/text/text simulator/types)
  get_filename_component(folder ${header} DIRECTORY)
  install(FILES ${header}.hpp DESTINATION include/icebreaker/${folder})
endforeach()

icebreaker_install_program(${home})
install(FILES ${PROJECT_BINARY_DIR}/commit.txt DESTINATION ${home})
set(notices harness program)
if(TARGET icebreaker_torch)
  install(FILES ${SHARE}/libicebreaker_torch.so DESTINATION ${home}/share OPTIONAL)
  list(APPEND notices libtorch)
endif()
icebreaker_install_notices(FOLDERS share/doc/icebreaker PARTS ${notices})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME icebreaker)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Native bot runtime and headless referee for FightingICE")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "An exact simulator, agents, ladders, tuning, and an SDK for bots in C++.")
set(CPACK_PACKAGE_CONTACT "The Icebreaker project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# By their -dev packages, whose names are the same in every release of Debian and Ubuntu.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap, cmake, g++, make, libboost-dev, libfmt-dev, libminizip-dev, libseccomp-dev, libsndfile1")
if(ICEBREAKER_HAS_MPI)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libopenmpi-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "default-jdk, ffmpeg, strace, xvfb, libgl1-mesa-dri, g++-mingw-w64-x86-64-posix, libhwy-dev, nlohmann-json3-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtorch-dev, libopenblas-dev")
include(CPack)
