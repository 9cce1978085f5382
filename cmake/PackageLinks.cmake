# Puts the programs of the .deb on the PATH, under names that are free.

set(bin "${CPACK_TEMPORARY_DIRECTORY}/usr/bin")
file(MAKE_DIRECTORY "${bin}")
set(programs spirv-direct spirv-opt spirv-run spirv-direct-fuzz)
set(links spirv-direct spirv-direct-opt spirv-direct-run spirv-direct-fuzz)
foreach(program link IN ZIP_LISTS programs links)
  set(installed "${CPACK_PACKAGING_INSTALL_PREFIX}/bin/${program}")
  if(EXISTS "${CPACK_TEMPORARY_DIRECTORY}${installed}")
    file(CREATE_LINK "../..${installed}" "${bin}/${link}" SYMBOLIC)
  endif()
endforeach()
