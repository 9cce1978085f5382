# Puts the programs of the .deb on the PATH, under names that are free.

set(bin "${CPACK_TEMPORARY_DIRECTORY}/usr/bin")
file(MAKE_DIRECTORY "${bin}")
file(CREATE_LINK "../..${CPACK_PACKAGING_INSTALL_PREFIX}/bin/spirv-direct" "${bin}/spirv-direct" SYMBOLIC)
file(CREATE_LINK "../..${CPACK_PACKAGING_INSTALL_PREFIX}/bin/spirv-opt" "${bin}/spirv-direct-opt" SYMBOLIC)
if(EXISTS "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/bin/spirv-direct-fuzz")
  file(CREATE_LINK "../..${CPACK_PACKAGING_INSTALL_PREFIX}/bin/spirv-direct-fuzz" "${bin}/spirv-direct-fuzz" SYMBOLIC)
endif()
