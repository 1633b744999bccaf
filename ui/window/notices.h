#pragma once

#include "ui/widgets/banner.h"

#include <set>

namespace fusion {

class GatewayLink;

/// Banners above every page, for background trouble and for what keeps the panel from meeting.
class Notices : public QWidget {
    Q_OBJECT

public:
    Notices(GatewayLink& link, QWidget* parent);

    /// Shows why something that the user asked for has failed, until it is dismissed.
    void report(const QString& failure);

private:
    void refresh();

    GatewayLink& link_;
    Banner* lost_;
    Banner* transient_;
    Banner* problem_;
    Banner* budget_;
    Banner* override_;
    QPushButton* raise_ = nullptr;
    QStringList reported_;
    std::set<std::string> dismissed_;
};

} // namespace fusion
