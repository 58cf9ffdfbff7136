# What every installation has: the program's share/, and the notices of the libraries inside it.

# icebreaker_install_notices(FOLDERS folder... PARTS part...) installs NOTICES.txt in each folder. It
# holds the notices of the jar's library, and those parts of cmake/notices.
function(icebreaker_install_notices)
  cmake_parse_arguments(PARSE_ARGV 0 notices "" "" "FOLDERS;PARTS")
  set(jar ${PROJECT_SOURCE_DIR}/harness/jobs/entry/submission)
  list(TRANSFORM notices_PARTS REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/cmake/notices/\\1.txt")
  set(output ${PROJECT_BINARY_DIR}/NOTICES.txt)
  # Whether the jar has a library for Windows is known only when installing.
  install(CODE "
    set(parts [==[${jar}/NOTICES.txt;${notices_PARTS}]==])
    if(\"${WIN32}\" OR EXISTS [==[${SHARE}/portable/icebreaker.dll]==])
      list(APPEND parts [==[${jar}/NOTICES-windows.txt]==])
    endif()
    execute_process(COMMAND [==[${CMAKE_COMMAND}]==] -E cat \${parts} OUTPUT_FILE [==[${output}]==]
      COMMAND_ERROR_IS_FATAL ANY)")
  foreach(folder IN LISTS notices_FOLDERS)
    install(FILES ${output} DESTINATION ${folder})
  endforeach()
endfunction()

# Installs the program in `home`, with all of share/ but the SDK's part and libtorch's.
function(icebreaker_install_program home)
  install(TARGETS icebreaker DESTINATION ${home})
  foreach(source name IN ZIP_LISTS SHARED_SOURCES SHARED_NAMES)
    get_filename_component(folder ${home}/share/${name} DIRECTORY)
    if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${source})
      install(DIRECTORY ${source}/ DESTINATION ${home}/share/${name} USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
    elseif(source STREQUAL run)
      install(PROGRAMS ${source} DESTINATION ${folder})
    else()
      install(FILES ${source} DESTINATION ${folder})
    endif()
  endforeach()
  install(DIRECTORY ${SHARE}/java ${SHARE}/portable DESTINATION ${home}/share OPTIONAL)
  install(TARGETS icebreaker_supervisor icebreaker_file_log icebreaker_audio DESTINATION ${home}/share/sandbox)
  install(FILES ${SHARE}/libicebreaker.so DESTINATION ${home}/share OPTIONAL)
endfunction()
