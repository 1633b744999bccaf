#pragma once

#include <QObject>

namespace fusion {

/// What the Dock and the application menu of macOS ask of the program, while this lives.
class Dock : public QObject {
    Q_OBJECT

public:
    explicit Dock(QObject* parent = nullptr);

signals:
    void windowWanted();
    /// Qt would have ended the event loop, and cut off the requests in flight.
    void quitWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool active_ = false;
};

} // namespace fusion
