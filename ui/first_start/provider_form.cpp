#include "ui/first_start/provider_form.h"

#include "core/config/schema/presets.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/settings/provider_check_banner.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/fields.h"

#include <QFormLayout>

using namespace Qt::StringLiterals;

namespace fusion {

ProviderForm::ProviderForm(GatewayLink& link)
    : Card(tr("1. Connect a provider")), link_(link), fields_(new QFormLayout), preset_(new QComboBox),
      address_(new QLineEdit), key_(new SecretField), offers_(makeOffers()), note_(makeNote({}, TextStyle::Small)),
      check_(new ProviderCheckBanner(link)) {
    const auto addField = [this](const QString& name, QWidget* field) {
        auto* label = new Label(name);
        label->setMinimumHeight(field->sizeHint().height());
        field->setAccessibleName(name);
        fields_->addRow(label, field);
    };
    addField(tr("Provider"), preset_);
    addField(tr("Base URL"), address_);
    addField(tr("API key"), key_);
    fields_->setHorizontalSpacing(16);
    preset_->setMaxVisibleItems(16);
    address_->setPlaceholderText(u"https://relay.example/v1"_s);
    key_->setPlaceholderText(tr("Paste your key"));
    QPushButton* button = makePrimaryButton(tr("Connect"));

    body()->addLayout(fields_);
    body()->addWidget(offers_);
    body()->addWidget(note_);
    body()->addWidget(button, 0, Qt::AlignLeft);
    body()->addWidget(check_);
    body()->addStretch(1);

    connect(preset_, &QComboBox::currentIndexChanged, this, &ProviderForm::choosePreset);
    for (QLineEdit* field : {address_, key_}) {
        connect(field, &QLineEdit::textChanged, this, &ProviderForm::forget);
        connect(field, &QLineEdit::returnPressed, this, &ProviderForm::test);
    }
    connect(button, &QPushButton::clicked, this, &ProviderForm::test);
    connect(check_, &ProviderCheckBanner::finished, this, &ProviderForm::tested);
    offer(false);
}

QWidget* ProviderForm::makeOffers() {
    auto* offers = new QWidget;
    auto* grid = new QGridLayout(offers);
    grid->setContentsMargins({});
    for (const OfferedKey& offered : offeredKeys()) {
        auto* button = new QPushButton(tintedIcon(u"terminal"_s), tr("Use %1").arg(toQString(offered.variable)));
        button->setToolTip(tr("This variable is set. It is read only if you choose it."));
        grid->addWidget(button, grid->count() / 2, grid->count() % 2);
        connect(button, &QPushButton::clicked, this, [this, offered] {
            preset_->setCurrentIndex(preset_->findData(toQString(offered.preset)));
            key_->setText(u"${%1}"_s.arg(toQString(offered.variable)));

            key_->setFocus();
        });
    }
    return offers;
}

void ProviderForm::offer(bool local) {
    local_ = local;
    preset_->clear();
    for (const Preset& preset : presets()) {
        if (preset.local == local)
            preset_->addItem(toQString(preset.title), toQString(preset.name));
    }
    if (!local)
        preset_->addItem(tr("Another compatible service"));
    key_->clear();
    fields_->setRowVisible(key_, !local);
    offers_->setVisible(!local && offers_->layout()->count() > 0);
    note_->setText(local ? tr("Start the server first. Models from three different makers give the best panel.")
                         : tr("Connect asks one cheap model for one word. The key goes to the system keychain or, "
                              "if there is none, to a file that only you can read."));
}

void ProviderForm::focusKey() const {
    (local_ ? address_ : key_)->setFocus();
}

void ProviderForm::choosePreset() {
    const Preset* preset = findPreset(preset_->currentData().toString().toStdString());
    address_->setText(preset ? toQString(stringAt(preset->defaults, "base_url")) : QString());
    // A variable belongs to one service, and must not go to the next that is picked.
    if (key_->text().startsWith(u"${"_s))
        key_->clear();
    forget();
}

json::value ProviderForm::provider() const {
    const std::string name = preset_->currentData().toString().toStdString();
    const Preset* preset = findPreset(name);
    json::array others;
    for (const ProviderSettings& other : link_.settings()->providers)
        others.push_back(json::object{{"name", other.name}});
    json::object item = newProvider(name, others);
    if (const std::string address = address_->text().trimmed().toStdString();
        !preset || address != stringAt(preset->defaults, "base_url"))
        item["base_url"] = address;
    if (const QString key = key_->text().trimmed(); !key.isEmpty())
        item["api_key"] = key.toStdString();
    return item;
}

void ProviderForm::forget() {
    check_->forget();
    emit edited();
}

void ProviderForm::test() {
    forget();
    if (!local_ && preset_->currentData().isValid() && key_->text().trimmed().isEmpty()) {
        check_->setMessage(Severity::Warning, tr("Paste your key for %1 first.").arg(preset_->currentText()));
        return key_->setFocus();
    }
    check_->start(provider());
}

} // namespace fusion
