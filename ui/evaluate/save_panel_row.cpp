#include "ui/evaluate/save_panel_row.h"

#include "core/eval/tune/tuning_save.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/settings/edit_settings.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/label.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace fusion {

SavePanelRow::SavePanelRow(GatewayLink& link, Banner& outcome, QWidget* parent)
    : QWidget(parent), link_(link), outcome_(outcome), name_(new QLineEdit("fusion-tuned")) {
    name_->setAccessibleName(tr("The panel's name"));
    name_->setMaximumWidth(12 * fontMetrics().height());
    QPushButton* button = makePrimaryButton(tr("Save as panel"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 4);
    row->addWidget(name_);
    row->addWidget(button);
    row->addWidget(makeNote(tr("It also saves the models' measured strengths."), TextStyle::Small), 1);
    connect(button, &QPushButton::clicked, this, &SavePanelRow::save);
    connect(name_, &QLineEdit::returnPressed, this, &SavePanelRow::save);
    hide();
}

void SavePanelRow::offer(std::optional<Tuning> tuning) {
    tuning_ = std::move(tuning);
    setVisible(tuning_.has_value());
}

void SavePanelRow::save() {
    if (!tuning_)
        return;
    const std::string name = barePanelName(name_->text().trimmed().toStdString());
    const Result<TunedSettings> tuned =
        checkPanelName(name).and_then([&] { return tunedSettings(*tuning_, servedModels(link_), *link_.settings()); });
    if (!tuned)
        return outcome_.setMessage(Severity::Error, toQString(tuned.error().message));
    const std::string model = route::prefix + name;
    const auto publish = [this, name, model, tuned = *tuned] {
        editSettings(link_, [=](json::value& document) {
            applyTuned(tuned, name, document);
        }).then(this, [this, model](const Result<Publication>& published) {
            outcome_.setMessage(published ? Severity::Success : Severity::Error,
                                published ? tr("Saved. Clients can now ask for the model %1.").arg(toQString(model))
                                          : toQString(published.error().message));
        });
    };
    if (std::ranges::contains(link_.settings()->panels, model, &PanelSpec::name))
        askBefore(this, tr("There is a panel %1 already. Replace it?").arg(toQString(model)), tr("Replace"), publish);
    else
        publish();
}

std::vector<std::string> servedModels(const GatewayLink& link) {
    std::vector<std::string> names;
    for (const ModelInfo& model : *link.models()) {
        if (model.enabled && model.chat)
            names.push_back(model.name);
    }
    return names;
}

} // namespace fusion
