if(NOT JNI_HEADERS)
  return()
endif()

set(flags -Xlint:all,-options -implicit:none)
if(Java_VERSION VERSION_GREATER_EQUAL 9)
  list(APPEND flags --release 8)
endif()
if(ICEBREAKER_WARNINGS_AS_ERRORS)
  list(APPEND flags -Werror)
endif()

file(GLOB_RECURSE api CONFIGURE_DEPENDS api/*.java)
set(keys ${CMAKE_CURRENT_SOURCE_DIR}/bot/icebreaker/Keys.java)

# Compiles a folder, and any further sources, into share/java/FOLDER. The API is only looked at.
function(add_classes folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.java)
  add_custom_command(OUTPUT ${folder}.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${SHARE}/java/${folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${SHARE}/java/${folder}
    COMMAND ${Java_JAVAC_EXECUTABLE} ${flags} -sourcepath ${CMAKE_CURRENT_SOURCE_DIR}/api
      -d ${SHARE}/java/${folder} ${sources} ${ARGN}
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}.stamp
    DEPENDS ${sources} ${api} ${ARGN}
    COMMENT "Compiling java/${folder}" VERBATIM)
endfunction()

add_classes(bot)
add_classes(host ${keys})
add_classes(rehearsal ${keys} ${api}) # It stands in for the game, so it brings the API along.
add_custom_target(icebreaker_java ALL DEPENDS bot.stamp host.stamp rehearsal.stamp)
