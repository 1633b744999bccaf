#pragma once

#include "core/fusion/judge/verdict.h"
#include "core/runs/decisions.h"

#include <QScrollArea>

namespace fusion {

/// The judge's analysis at a glance: its four kinds of finding, each with the colours of the workers that it names.
class VerdictView : public QScrollArea {
    Q_OBJECT

public:
    explicit VerdictView(QWidget* parent = nullptr);

    void setVerdict(const Verdict& verdict, const Assignment& seats);

private:
    QLayout* makeSection(const QString& title, const QString& icon, const std::vector<Finding>& findings,
                         const Assignment& seats);
};

} // namespace fusion
