#pragma once

#include "core/fusion/judge/verdict.h"

#include <QScrollArea>

namespace fusion {

/// The judge's analysis at a glance: its four kinds of finding, each with the colours of the workers that it names.
class VerdictView : public QScrollArea {
    Q_OBJECT

public:
    explicit VerdictView(QWidget* parent = nullptr);

    void setVerdict(const Verdict& verdict);

private:
    QLayout* makeSection(const QString& title, const QString& icon, const std::vector<Finding>& findings);
};

} // namespace fusion
