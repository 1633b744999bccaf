#include "core/storage/private_files.h"
#include "tests/runner/test_runner.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

namespace fusion {

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void aFolderIncludesOnlyThoseBeforeIt();
};

void LayersTest::aFolderIncludesOnlyThoseBeforeIt() {
    const QDir root(sourceFolder());
    const auto contentOf = [](const QString& path) { return QString::fromStdString(readFile(path).value()); };
    QStringList order = contentOf(root.filePath("core/layers.txt")).split('\n', Qt::SkipEmptyParts);
    const QStringList folders = QDir(root.filePath("core")).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    QCOMPARE(QSet(order.begin(), order.end()), QSet(folders.begin(), folders.end()));
    order.replaceInStrings(QRegularExpression("^"), "core/") << "ui" << "app";

    const QRegularExpression ownInclude("#include \"([^\"]+\\.h)\"");
    int includes = 0;
    for (qsizetype layer = 0; layer < order.size(); ++layer) {
        for (QDirIterator files(root.filePath(order[layer]), {"*.h", "*.cpp"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString file = files.next();
            for (const QRegularExpressionMatch& include : ownInclude.globalMatch(contentOf(file))) {
                const QString header = include.captured(1);
                const auto holdsHeader = [&](const QString& folder) { return header.startsWith(folder + '/'); };
                QVERIFY2(std::ranges::any_of(order.first(layer + 1), holdsHeader) && !header.contains(".."),
                         qPrintable(file + " includes " + header));
                QVERIFY2(order[layer] != "ui" || header != "core/gateway/gateway.h", qPrintable(file));
                ++includes;
            }
        }
    }
    QCOMPARE_GT(includes, 100);
}

FUSION_TEST(LayersTest)

} // namespace fusion

#include "layers_test.moc"
