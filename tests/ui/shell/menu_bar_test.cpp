#include "tests/runner/test_runner.h"
#include "ui/shell/dock.h"
#include "ui/theme/icons.h"

#include <QApplication>
#include <QApplicationStateChangeEvent>
#include <QSignalSpy>
#include <QTest>

namespace fusion {

/// What only macOS uses of the window's code.
class MenuBarTest : public QObject {
    Q_OBJECT

    /// The opacity at a point of the SVG file.
    static int inkAt(const QString& name, int x, int y) {
        return templateIcon(name).pixmap(36).toImage().pixelColor((x - 4) * 36 / 28, (y - 4) * 36 / 28).alpha();
    }

private slots:
    void eachStateHasATemplateOfItsOwnShape() {
        QList<QImage> shapes;
        for (const char* name : {"logo", "tray-working", "tray-downgraded", "tray-failed", "tray-paused"}) {
            const QIcon icon = templateIcon(name);
            QVERIFY(icon.isMask());
            QCOMPARE(icon.availableSizes(), (QList<QSize>{{18, 18}, {36, 36}}));
            QVERIFY2(!shapes.contains(icon.pixmap(18).toImage()), name);
            shapes << icon.pixmap(18).toImage();
        }
    }

    void thePlateAndTheCrossAreHoles() {
        QCOMPARE(inkAt("logo", 22, 16), 255);
        QCOMPARE(inkAt("logo", 24, 7), 0);
        QCOMPARE(inkAt("tray-failed", 22, 28), 255);
        QCOMPARE(inkAt("tray-failed", 22, 22), 0);
    }

    void aClickInTheDockIsToldFromAChangeOfApplication() {
        const Dock dock;
        const QSignalSpy wanted(&dock, &Dock::windowWanted);
        const auto become = [](Qt::ApplicationState state) {
            QApplicationStateChangeEvent change(state);
            QApplication::sendEvent(qApp, &change);
        };
        for (const auto state : {Qt::ApplicationActive, Qt::ApplicationInactive, Qt::ApplicationActive})
            become(state);
        QCOMPARE(wanted.size(), 0);
        become(Qt::ApplicationActive);
        QCOMPARE(wanted.size(), 1);
    }

    void quitIsLeftToTheShell() {
        const Dock dock;
        const QSignalSpy wanted(&dock, &Dock::quitWanted);
        QEvent quit(QEvent::Quit);
        QApplication::sendEvent(qApp, &quit);
        QVERIFY(!quit.isAccepted());
        QCOMPARE(wanted.size(), 1);
    }
};

FUSION_TEST(MenuBarTest)

} // namespace fusion

#include "menu_bar_test.moc"
