# Read by CPack, once for each kind of package.

# Debian's spirv-tools owns /usr/bin/spirv-opt, so the .deb has its own prefix.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/spirv-direct)
  set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/PackageLinks.cmake")
endif()
