find_program(VALKEY_CLI valkey-cli)

# Test code is not optimised: that would only slow the build.
fusion_precompiled_header(test_headers
    HEADERS ${core_headers} <QApplication> <QSignalSpy> <QTcpServer> <QTcpSocket> <QTemporaryDir> <QTest>
    LIBRARIES core_headers Qt6::Test Qt6::Widgets
    OPTIONS -O0)

fusion_library(test_support "${CMAKE_CURRENT_SOURCE_DIR}/support" test_headers core)
target_link_libraries(test_support PRIVATE PkgConfig::zip)
fusion_library(test_main "${CMAKE_CURRENT_SOURCE_DIR}/runner" test_headers core_chat Qt6::Test Qt6::Widgets)
target_link_libraries(test_support PRIVATE OpenSSL::Crypto) # To make certificates.

file(GLOB folders LIST_DIRECTORIES true RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/core" CONFIGURE_DEPENDS core/*)
foreach(folder IN LISTS folders)
    fusion_tests(test_${folder} "${CMAKE_CURRENT_SOURCE_DIR}/core/${folder}")
endforeach()
if(TEST core/config/keychain_linux)
    # libsecret and libproxy leave a few of GLib's allocations behind.
    set_tests_properties(core/config/keychain_linux core/upstream/proxy
        PROPERTIES ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/glib_leaks.txt")
endif()

fusion_tests(test_ui "${CMAKE_CURRENT_SOURCE_DIR}/ui" ui)
# The pages again, in a window that is attached to a gateway through its admin routes.
foreach(test IN ITEMS agents/agents_page ask/ask_box evaluate/evaluate_page models/models_page runs/panels_view runs/runs_page
        runs/transcript settings/settings_page usage/usage_page)
    cmake_path(GET test FILENAME stem)
    add_test(NAME "ui/${test}/attached" COMMAND test_ui "${stem}_test")
    set_tests_properties("ui/${test}/attached" PROPERTIES TIMEOUT 600 ENVIRONMENT FUSION_TEST_ATTACHED=1)
endforeach()
fusion_tests(test_e2e "${CMAKE_CURRENT_SOURCE_DIR}/e2e")

if(FUSION_FUZZ)
    add_subdirectory(fuzz)
endif()

# For `make screenshots`.
add_executable(screenshots EXCLUDE_FROM_ALL ui/window_rig.cpp)
fusion_folder_sources(screenshots "${CMAKE_CURRENT_SOURCE_DIR}/screenshots" test_headers)
target_link_libraries(screenshots PRIVATE test_main test_support ui)

file(CONFIGURE OUTPUT source_folder.cpp CONTENT [[
#include "tests/runner/test_runner.h"
QString fusion::sourceFolder() { return QStringLiteral("@FUSION_SOURCE_DRIVE@@PROJECT_SOURCE_DIR@"); }
QString fusion::valkeyClientProgram() { return QStringLiteral("@VALKEY_CLI@"); }
]])
target_sources(test_main PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/source_folder.cpp")
