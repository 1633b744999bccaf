#pragma once

#include <QWidget>

namespace fusion {

class GatewayLink;

/// A button for each kind of panel, which asks it its scripted question. It shows only while the demo runs.
class DemoBar : public QWidget {
    Q_OBJECT

public:
    explicit DemoBar(GatewayLink& link, QWidget* parent = nullptr);

signals:
    void asked(const QString& text, const QString& model);
};

} // namespace fusion
