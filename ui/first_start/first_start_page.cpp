#include "ui/first_start/first_start_page.h"

#include "core/config/schema/presets.h"
#include "core/config/settings_store.h"
#include "core/gateway/calls/settings_calls.h"
#include "core/gateway/demo_script.h"
#include "core/gateway/gateway_link.h"
#include "core/text/text.h"
#include "ui/first_start/agent_step.h"
#include "ui/first_start/option_card.h"
#include "ui/first_start/panel_offer.h"
#include "ui/first_start/provider_form.h"
#include "ui/settings/edit_settings.h"
#include "ui/settings/form.h"
#include "ui/theme/shapes.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/page_header.h"

#include <QLineEdit>
#include <QShowEvent>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace fusion {

FirstStartPage::FirstStartPage(GatewayLink& link, QWidget* parent)
    : QWidget(parent), link_(link), screens_(new QStackedWidget), ways_(new QStackedWidget),
      form_(new ProviderForm(link)), panel_(new PanelOffer), agent_(new ChoiceBox),
      question_(new QLineEdit(toQString(demoQuestion()))), save_(makePrimaryButton(tr("Save and ask"))),
      trouble_(new Banner) {
    ways_->addWidget(makeSteps());
    ways_->addWidget(makeDemo());
    auto* header = new PageHeader(tr("Welcome to Fusion Gateway"),
                                  tr("Three models answer a hard question side by side, and a judge writes the one "
                                     "reply. Choose where the models come from."));
    auto* content = new QWidget;
    QVBoxLayout* column = makePageLayout(content);
    column->setContentsMargins({});
    column->addWidget(header);
    column->addWidget(makeOptions());
    column->addWidget(ways_);
    content->setMaximumWidth(fontMetrics().height() * 72);
    auto* centred = new QWidget;
    auto* row = new QHBoxLayout(centred);
    row->setContentsMargins(0, 4, 0, 0);
    row->addWidget(content);
    auto* welcome = new QWidget;
    makePageLayout(welcome)->addWidget(new Form({{centred}}));
    screens_->addWidget(welcome);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(screens_);

    connect(form_, &ProviderForm::edited, this, [this] {
        panel_->withdraw();
        save_->setEnabled(false);
    });
    connect(form_, &ProviderForm::tested, this, &FirstStartPage::offerPanel);
}

void FirstStartPage::offerPanel(const ProviderReport& report) {
    // Not the running settings: in the demo they allow only scripted models, and saving ends the demo.
    link_.call(calls::savedSettings).then(this, [this, report](Settings settings) {
        settings.providers.push_back({.name = providerName(form_->provider())});
        save_->setEnabled(!report.error && panel_->present(report.models, settings));
        if (save_->isEnabled())
            question_->setFocus();
    });
}

bool FirstStartPage::hasUnsavedProvider() const {
    return save_->isEnabled();
}

void FirstStartPage::showEvent(QShowEvent* event) {
    if (!event->spontaneous())
        form_->focusKey();
}

QWidget* FirstStartPage::makeOptions() {
    auto* options = new QWidget;
    auto* row = new QHBoxLayout(options);
    row->setContentsMargins({});
    row->setSpacing(cardSpacing);
    auto* key = new OptionCard(u"key"_s, tr("Paste a key"), tr("OpenRouter, OpenAI, DeepSeek or any relay"));
    auto* local = new OptionCard(u"computer"_s, tr("Use a local server"), tr("Ollama, LM Studio or llama.cpp"));
    auto* demo = new OptionCard(u"play"_s, tr("Watch the demo"), tr("Scripted models, with no key and no cost"));
    key->setChecked(true);
    for (OptionCard* option : {key, local, demo}) {
        row->addWidget(option, 1);
        connect(option, &OptionCard::toggled, this, [=, this](bool chosen) {
            if (!chosen)
                return;
            ways_->setCurrentIndex(option == demo ? 1 : 0);
            form_->offer(option == local);
        });
    }
    return options;
}

QWidget* FirstStartPage::makeSteps() {
    auto* steps = new QWidget;
    auto* column = new QVBoxLayout(steps);
    auto* row = new QHBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(cardSpacing);
    column->addLayout(row, 1);
    row->addWidget(form_, 1);
    row->addWidget(panel_, 1);
    row->addStrut(fontMetrics().height() * 20); // Room for the outcome, so that the page does not jump.
    auto* lower = new QHBoxLayout;
    column->addLayout(lower);
    lower->addWidget(makeAgentChoice(), 1);
    lower->addWidget(makeLastStep(), 2);
    return steps;
}

QWidget* FirstStartPage::makeAgentChoice() {
    agent_->setAccessibleName(tr("Coding agent"));
    agent_->addItem(tr("Not now"));
    for (const CodingClient client : codingClients)
        agent_->addItem(toQString(ClientSetup(client).title()));
    connect(agent_, &QComboBox::currentIndexChanged, this, &FirstStartPage::nameSaveButton);
    auto* card = new Card(tr("3. Add a coding agent"));
    card->body()->addWidget(agent_);
    card->body()->addStretch();
    return card;
}

void FirstStartPage::nameSaveButton() {
    save_->setText(agent_->currentIndex() > 0              ? tr("Save and go on")
                   : question_->text().trimmed().isEmpty() ? tr("Save")
                                                           : tr("Save and ask"));
}

QWidget* FirstStartPage::makeLastStep() {
    question_->setAccessibleName(tr("First question"));
    question_->setPlaceholderText(tr("Leave this empty to save without asking"));
    save_->setEnabled(false);
    auto* card = new Card(tr("4. Save, and ask a first question"));
    auto* row = new QHBoxLayout;
    row->addWidget(question_, 1);
    row->addWidget(save_);
    card->body()->addLayout(row);
    card->body()->addWidget(trouble_);
    connect(question_, &QLineEdit::textChanged, this, &FirstStartPage::nameSaveButton);
    connect(question_, &QLineEdit::returnPressed, save_, &QPushButton::click);
    connect(save_, &QPushButton::clicked, this, &FirstStartPage::save);
    return card;
}

QWidget* FirstStartPage::makeDemo() {
    auto* demo = new EmptyState(u"play"_s, tr("See a question go through every stage"),
                                tr("The router, the panel and the judge are the real ones, but the models only recite "
                                   "a script. The demo changes no setting, and ends when you add a provider or quit."));
    connect(demo->addButton(tr("Start the demo")), &QPushButton::clicked, this, [this] {
        link_.startDemo();
        emit finished(toQString(demoQuestion()));
    });
    auto* card = new Card;
    card->body()->addWidget(demo);
    return card;
}

void FirstStartPage::save() {
    if (std::exchange(saving_, true))
        return;
    trouble_->setMessage(Severity::Info, tr("Saving. The keychain may ask for your password."));
    const auto addProvider = [provider = form_->provider(), cap = panel_->dailyCap()](json::value& document) {
        json::array providers = arrayAt(document, "providers");
        providers.push_back(provider);
        setValue(document, {"providers"}, providers);
        if (cap)
            setValue(document, {"budget", "daily_cost_limit"}, *cap);
    };
    editSettings(link_, addProvider).then(this, [this](const Result<Publication>& published) {
        saving_ = false;
        trouble_->setMessage(Severity::Error, published ? QString() : toQString(published.error().message));
        if (!published)
            return;
        form_->offer(false);
        findChild<OptionCard*>()->setChecked(true);
        finish();
    });
}

void FirstStartPage::finish() {
    const QString question = question_->text().trimmed();
    if (agent_->currentIndex() == 0) {
        emit finished(question);
        return;
    }
    auto* step = new AgentStep(codingClients.at(agent_->currentIndex() - 1), link_, !question.isEmpty());
    screens_->setCurrentIndex(screens_->addWidget(step));
    connect(step, &AgentStep::finished, this, [this, step, question] {
        emit finished(question);
        screens_->setCurrentIndex(0);
        step->deleteLater();
    });
}

} // namespace fusion
