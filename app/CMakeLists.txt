fusion_library(commands "${CMAKE_CURRENT_SOURCE_DIR}/commands" core_headers core)

add_executable(fusion-gateway-desktop)
fusion_folder_sources(fusion-gateway-desktop "${CMAKE_CURRENT_SOURCE_DIR}/desktop" ui_headers)
target_link_libraries(fusion-gateway-desktop
    PRIVATE commands ui KDAB::kdsingleapplication PkgConfig::poppler PkgConfig::zip)

add_executable(fusion-gateway)
fusion_folder_sources(fusion-gateway "${CMAKE_CURRENT_SOURCE_DIR}/cli" core_headers)
target_link_libraries(fusion-gateway PRIVATE commands)
# It starts that program for the window, and to read a PDF.
add_dependencies(fusion-gateway fusion-gateway-desktop)
