#include "ui/window/remembered_layout.h"

#include "ui/pipeline/pipeline_card.h"
#include "ui/shell/preferences.h"

#include <QSplitter>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// After the nearest widget of ours that it is in.
QString layoutNameOf(const QSplitter& splitter) {
    const QObject* owner = &splitter;
    while (owner->parent() && !QLatin1StringView(owner->metaObject()->className()).startsWith("fusion::"_L1))
        owner = owner->parent();
    return QString::fromLatin1(owner->metaObject()->className()).section(u':', -1) +
           QString::number(owner->findChildren<QSplitter*>().indexOf(&splitter) + 1);
}

} // namespace

void rememberLayout(QWidget& window, Preferences& preferences) {
    for (QSplitter* splitter : window.findChildren<QSplitter*>()) {
        const QString name = layoutNameOf(*splitter);
        splitter->restoreState(preferences.layout(name).toByteArray());
        QObject::connect(splitter, &QSplitter::splitterMoved, &preferences,
                         [&preferences, splitter, name] { preferences.setLayout(name, splitter->saveState()); });
    }
    auto* pipeline = window.findChild<PipelineCard*>();
    const QString name = u"pipeline_folded"_s;
    if (const QVariant folded = preferences.layout(name); folded.isValid())
        pipeline->setFolded(folded.toBool());
    QObject::connect(pipeline, &PipelineCard::folded, &preferences,
                     [&preferences, name](bool on) { preferences.setLayout(name, on); });
}

} // namespace fusion
