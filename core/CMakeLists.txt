set(core_headers
    <QDateTime> <QDir> <QFile> <QFuture> <QObject> <QPointer> <QPromise> <QRegularExpression> <QString> <QUrl>
    <boost/json.hpp> <algorithm> <chrono> <expected> <format> <functional> <map> <memory> <optional> <ranges>
    <set> <string> <unordered_map> <variant> <vector>)
set(core_libraries Qt6::Core Qt6::Concurrent Qt6::Network Qt6::Sql boost_json)
set(core_headers ${core_headers} PARENT_SCOPE)

# Compiled here, since a shared library's calls of its own functions are neither inlined nor direct.
file(CONFIGURE OUTPUT boost_json.cpp CONTENT "#include <boost/json/src.hpp>\n")
add_library(boost_json STATIC "${CMAKE_CURRENT_BINARY_DIR}/boost_json.cpp")
set_target_properties(boost_json PROPERTIES AUTOMOC OFF EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(boost_json PUBLIC Boost::headers)

fusion_precompiled_header(core_headers HEADERS ${core_headers} LIBRARIES ${core_libraries})

set(config_libraries yaml-cpp::yaml-cpp Qt6Keychain::Qt6Keychain)
set(upstream_libraries CURL::libcurl)
set(budget_libraries PkgConfig::hiredis OpenSSL::SSL)
set(agents_libraries jsoncons)
set(clients_libraries tomlplusplus::tomlplusplus)
set(server_libraries OpenSSL::Crypto)

# A folder may use only the folders before it in layers.txt.
file(STRINGS layers.txt layers)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layers.txt)
set(below resources ${core_libraries})
foreach(layer IN LISTS layers)
    fusion_library(core_${layer} "${CMAKE_CURRENT_SOURCE_DIR}/${layer}" core_headers ${below})
    target_link_libraries(core_${layer} PRIVATE ${${layer}_libraries})
    set(below core_${layer})
endforeach()
add_library(core ALIAS ${below})

file(CONFIGURE OUTPUT version.cpp CONTENT [[
#include "core/text/version.h"
const char* fusion::productVersion() { return "@PROJECT_VERSION@"; }
]])
target_sources(core_text PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
