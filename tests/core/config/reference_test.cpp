#include "core/config/file/saving.h"
#include "core/config/history/versions.h"
#include "core/config/loading.h"
#include "core/config/schema/presets.h"
#include "core/config/schema/setting_description.h"
#include "core/storage/private_files.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "tests/runner/test_runner.h"
#include "tests/support/parsed_settings.h"

#include <QRegularExpression>
#include <QTest>

namespace fusion {

/// Holds the manual and the example file to the table of settings.
class ReferenceTest : public QObject {
    Q_OBJECT

    static QString manual() { return toQString(readFile(sourceFolder() + "/docs/configuration.md").value()); }
    static ConfigFile example() { return loadConfigFile(sourceFolder() + "/config.example.yaml").value(); }

private slots:
    void theManualHasEveryKeyWithItsDefault() {
        const QStringList lines = manual().split('\n');
        for (const auto& table :
             {describeSettings(), describeProviderSettings(), describeModelSettings(), describeMcpServerSettings()}) {
            for (const SettingDescription& setting : table) {
                const QString key = toQString(setting.key).replace(QRegularExpression("^roles[.]\\w+"), "roles.ROLE");
                const QStringList rows = lines.filter(QRegularExpression("^[|][^|]*`" + key + '`'));
                QVERIFY2(!rows.filter(toQString(scalarText(setting.fallback))).isEmpty(), setting.key.c_str());
                QVERIFY2(!setting.label.empty() && setting.help.ends_with('.'), setting.key.c_str());
            }
        }
    }

    void theManualHasEveryPreset() {
        for (const Preset& preset : presets()) {
            const std::string row = "| `" + preset.name + "` | `" + std::string(stringAt(preset.defaults, "base_url"));
            QVERIFY2(manual().contains(toQString(row)), row.c_str());
            QVERIFY2(manual().contains(toQString(joined(preset.variables, "`, `"))), row.c_str());
            QVERIFY2(parseSettings("providers: [{preset: " + preset.name +
                                       (row.ends_with('`') ? ", base_url: http://h" : "") + "}]",
                                   "c.yaml"),
                     row.c_str());
        }
    }

    void theExampleHasEveryKeyAtItsDefault() {
        ConfigFile file = example();
        for (const SettingDescription& setting : describeSettings())
            QVERIFY2(file.lines.contains(pathOf(setting.key)), setting.key.c_str());
        setValue(file.document, {"providers"}, nullptr);
        QCOMPARE(differences(json::object(), file.document), std::vector<SettingChange>());
    }

    void theExamplesCommentedPartsLoadAndHaveEveryOtherKey() {
        qputenv("OPENROUTER_API_KEY", "dummy");
        qputenv("RELAY_KEY", "dummy");
        qputenv("TRACKER_TOKEN", "dummy");
        const auto restore = qScopeGuard([] { qunsetenv("OPENROUTER_API_KEY"); });
        const QRegularExpression hidden("(?m)^( *)# (?=[ a-z-])");
        const ConfigFile file =
            readConfigFile(toQString(example().text).replace(hidden, "\\1").toStdString(), "c.yaml").value();
        QCOMPARE(resolveSettings(file).value().warnings, std::vector<std::string>());
        for (const SettingDescription& setting : describeProviderSettings()) {
            QVERIFY2(file.lines.contains(pathOf(setting.key, {"providers", setting.key == "preset" ? "0" : "1"})),
                     setting.key.c_str());
        }
        for (const SettingDescription& setting : describeModelSettings())
            QVERIFY2(file.lines.contains(pathOf(setting.key, {"models", "relay/some-model"})), setting.key.c_str());
    }
};

FUSION_TEST(ReferenceTest)

} // namespace fusion

#include "reference_test.moc"
