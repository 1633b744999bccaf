#include "ui/runs/demo_bar.h"

#include "core/gateway/demo_script.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"
#include "ui/theme/icons.h"
#include "ui/widgets/label.h"

#include <QBoxLayout>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace fusion {

DemoBar::DemoBar(GatewayLink& link, QWidget* parent) : QWidget(parent) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(new Label(tr("Watch a panel:"), TextStyle::Body, Colour::Muted));
    for (const auto& [model, name] : {std::pair(route::fast, tr("Advice")),
                                      {route::vote, tr("A vote")},
                                      {route::cascade, tr("A cascade")},
                                      {route::review, tr("A review")}}) {
        auto* button = new QPushButton(tintedIcon(u"play"_s), name);
        button->setToolTip(PanelWords::effect(*link.settings()->panelNamed(model)));
        connect(button, &QPushButton::clicked, this,
                [this, model] { emit asked(toQString(demoQuestion(model)), toQString(model)); });
        row->addWidget(button);
    }
    row->addStretch();
    connect(&link, &GatewayLink::statusChanged, this, [this, &link] { setVisible(link.status().demo); });
    if (!link.status().demo)
        hide();
}

} // namespace fusion
