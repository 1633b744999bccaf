#include "ui/settings/route_preview.h"

#include "core/fusion/routing/router.h"
#include "core/text/text.h"
#include "ui/pipeline/panel_words.h"

#include <QComboBox>
#include <QPlainTextEdit>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

enum AskerRow { InAChat, FirstInAnAgent, FollowUpInAnAgent };

} // namespace

RoutePreview::RoutePreview(Draft& draft)
    : Card(tr("Try it"), tr("Where fusion-auto would send a question, with your edits. No model is called.")),
      draft_(draft), asker_(new QComboBox), text_(new QPlainTextEdit), route_(new Label({}, TextStyle::Heading)),
      reason_(makeNote({})) {
    asker_->setAccessibleName(tr("Where it is asked"));
    asker_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    asker_->addItems({tr("In a chat"), tr("In a coding agent"), tr("In a coding agent, after an answer")});
    text_->setAccessibleName(tr("Question to try"));
    text_->setPlaceholderText(tr("Type a question, such as: Explain our production setup"));
    text_->setTabChangesFocus(true);
    text_->setFixedHeight(fontMetrics().height() * 8);
    route_->setObjectName("route");
    reason_->setObjectName("reason");
    reason_->setMinimumWidth(1);
    body()->addWidget(asker_);
    body()->addWidget(text_);
    body()->addSpacing(4);
    body()->addWidget(route_);
    body()->addWidget(reason_);
    body()->addStretch(1);
    body()->addWidget(makeNote(tr("A text that starts with fusion: and a panel's name, such as fusion:vote, takes that "
                                  "route. A Latin keyword matches at the start of a word, and a Chinese one anywhere. "
                                  "Code, paths, logs and diffs are skipped, and in a coding agent so are chores."),
                               TextStyle::Small));
    connect(text_, &QPlainTextEdit::textChanged, this, &RoutePreview::route);
    connect(asker_, &QComboBox::currentIndexChanged, this, &RoutePreview::route);
    connect(&draft, &Draft::changed, this, &RoutePreview::route);
}

void RoutePreview::route() {
    const QString text = text_->toPlainText();
    if (text.trimmed().isEmpty()) {
        route_->clear();
        reason_->clear();
        return;
    }
    const std::string question = text.toStdString();
    const std::string_view followUp = asker_->currentIndex() == FollowUpInAnAgent ? question : std::string_view();
    const RouteDecision decision = asker_->currentIndex() == InAChat
                                       ? routeText(question, draft_.settings())
                                       : routeAgentText(question, followUp, draft_.settings());
    route_->setText(toQString(decision.route));
    route_->setColour(isFused(decision.route) ? Colour::Accent : Colour::Text);
    reason_->setText(toQString(explain(decision)) + u'\n' +
                     PanelWords::effect(*draft_.settings().panelNamed(decision.route)));

    const std::u32string codePoints = text.toStdU32String();
    const auto offset = [&](int count) { return QString::fromStdU32String(codePoints.substr(0, count)).size(); };
    QTextEdit::ExtraSelection mark{QTextCursor(text_->document()), {}};
    mark.cursor.setPosition(offset(decision.position));
    mark.cursor.setPosition(offset(decision.position + decision.length), QTextCursor::KeepAnchor);
    mark.format.setBackground(tint(Colour::Accent, 0.25));
    text_->setExtraSelections({mark});
}

} // namespace fusion
