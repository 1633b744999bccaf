#include "ui/agents/versions_tab.h"

#include "core/text/line_diff.h"
#include "core/text/text.h"
#include "ui/agents/agent_controls.h"
#include "ui/agents/agent_editor.h"
#include "ui/agents/agent_words.h"
#include "ui/theme/icons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/fact_sheet.h"
#include "ui/widgets/fields.h"

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QString partOfDraft(const AgentVersion& version, std::string_view key) {
    const json::value& part = member(version.draft, key);
    if (part.is_null())
        return {};
    return toQString(part.is_string() ? std::string(part.get_string()) : writeIndentedJson(part)).trimmed();
}

} // namespace

VersionsTab::VersionsTab(AgentEditor& editor)
    : editor_(editor), title_(new Label({}, TextStyle::Heading)), other_(new ChoiceBox),
      restore_(new QPushButton(tr("Copy to the draft"))),
      rollBack_(new QPushButton(tintedIcon(u"undo"_s), tr("Roll back"))), sheet_(new FactSheet) {
    sheet_->setAccessibleName(tr("Differences"));
    other_->setAccessibleName(tr("Compared with"));
    other_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    rollBack_->setToolTip(tr("Make this the published version. The draft stays as it is."));
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(8, 0, 8, 0);
    heading->addWidget(title_);
    heading->addWidget(new Label(tr("compared with"), TextStyle::Body, Colour::Muted));
    heading->addWidget(other_);
    heading->addStretch(1);
    heading->addWidget(restore_);
    heading->addWidget(rollBack_);
    auto* detail = new Card;
    detail->body()->setContentsMargins(8, 12, 8, 8);
    detail->body()->addLayout(heading);
    detail->body()->addWidget(sheet_, 1);
    arrange(tr("Versions"), nullptr, detail,
            new EmptyState(u"undo"_s, tr("Nothing is published yet"),
                           tr("Publishing makes a version that never changes. Callers always run such a version.")),
            13);

    connect(&editor, &AgentEditor::changed, this, &VersionsTab::follow);
    connect(other_, &QComboBox::activated, this, &VersionsTab::compare);
    connect(rollBack_, &QPushButton::clicked, this,
            [this] { editor_.change(calls::rollBackAgent, entries_[currentEntry()].id); });
    connect(restore_, &QPushButton::clicked, this, [this] {
        askBefore(this, tr("Replace the draft with this version? What is only in the draft is lost."), tr("Replace"),
                  [this, version = entries_[currentEntry()]] {
                      editor_.edit({.draft = version.draft});
                      editor_.refreshFields();
                  });
    });
}

void VersionsTab::showEvent(QShowEvent*) {
    follow();
}

void VersionsTab::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        compare();
    EntrySection::changeEvent(event);
}

void VersionsTab::follow() {
    if (!isVisible())
        return;
    const Agent& agent = editor_.agent();
    std::vector<AgentVersion> entries = editor_.versions();
    if (!entries.empty())
        entries.insert(entries.begin(),
                       {.agentId = agent.id, .draft = json::value(agent.draft), .access = agent.access});
    const bool same = std::ranges::equal(entries, entries_, {}, &AgentVersion::id, &AgentVersion::id);
    entries_ = std::move(entries);
    QStringList names;
    for (const AgentVersion& version : entries_) {
        const QString note =
            version.id == agent.publishedVersionId ? tr("published") : AgentWords::ofTime(version.createdAt);
        names << AgentWords::ofVersion(version.number) + (version.number == 0 ? QString() : u" · "_s + note);
    }
    setEntries(names);
    if (same)
        return compare();
    other_->clear();
    for (const AgentVersion& version : entries_)
        other_->addItem(AgentWords::ofVersion(version.number));
    selectEntry(editor_.differsFromPublished() ? 0 : 1);
    showEntry(currentEntry());
}

/// The draft is compared with the published version, and a version with the one before it.
void VersionsTab::showEntry(int index) {
    const auto published = std::ranges::find(entries_, editor_.agent().publishedVersionId, &AgentVersion::id);
    if (!entries_.empty())
        other_->setCurrentIndex(
            static_cast<int>(index == 0 ? published - entries_.begin() : (index + 1) % std::ssize(entries_)));
    compare();
}

void VersionsTab::compare() {
    if (entries_.empty() || currentEntry() < 0 || other_->currentIndex() < 0)
        return;
    const AgentVersion& chosen = entries_[currentEntry()];
    title_->setText(AgentWords::ofVersion(chosen.number));
    rollBack_->setVisible(chosen.number != 0 && chosen.id != editor_.agent().publishedVersionId);
    restore_->setVisible(chosen.draft != editor_.agent().draft);
    sheet_->clear();
    const AgentVersion& other = entries_[other_->currentIndex()];
    bool differs = listChanges(tr("Access"), AgentWords::of(other.access), AgentWords::of(chosen.access));
    for (const auto& [key, title] : {std::pair("description", tr("Description")),
                                     {"instructions", tr("Instructions")},
                                     {"inputs", tr("Inputs")},
                                     {"outputs", tr("Outputs")},
                                     {"bindings", tr("Bindings")}})
        differs = listChanges(title, partOfDraft(other, key), partOfDraft(chosen, key)) || differs;
    if (!differs)
        sheet_->paragraph(tr("They are the same."), Colour::Muted);
    sheet_->moveCursor(QTextCursor::Start);
}

bool VersionsTab::listChanges(const QString& title, const QString& before, const QString& after) {
    constexpr std::ptrdiff_t context = 2;
    if (before == after)
        return false;
    sheet_->heading(title);
    const auto linesOf = [](const QString& text) { return text.isEmpty() ? QStringList() : text.split(u'\n'); };
    const std::vector<DiffLine> lines = diffLines(linesOf(before), linesOf(after));
    bool omitting = false;
    for (std::ptrdiff_t at = 0; at < std::ssize(lines); ++at) {
        const bool nearChange = std::any_of(lines.begin() + std::max<std::ptrdiff_t>(at - context, 0),
                                            lines.begin() + std::min(at + context + 1, std::ssize(lines)),
                                            [](const DiffLine& line) { return line.kind != DiffLine::Kind::Same; });
        const DiffLine& line = lines[at];
        if (line.kind == DiffLine::Kind::Removed)
            sheet_->paragraph(u"− "_s + line.text, Colour::Error, TextStyle::Code);
        else if (line.kind == DiffLine::Kind::Added)
            sheet_->paragraph(u"+ "_s + line.text, Colour::Ok, TextStyle::Code);
        else if (nearChange || !omitting)
            sheet_->paragraph(u"  "_s + (nearChange ? line.text : u"…"_s), Colour::Muted, TextStyle::Code);
        omitting = !nearChange;
    }
    return true;
}

} // namespace fusion
