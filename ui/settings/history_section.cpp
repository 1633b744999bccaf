#include "ui/settings/history_section.h"

#include "core/gateway/calls/settings_calls.h"
#include "core/gateway/gateway_link.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/fact_sheet.h"
#include "ui/widgets/figures.h"

#include <ranges>

using namespace Qt::StringLiterals;

namespace fusion {

HistorySection::HistorySection(Draft& draft)
    : draft_(draft), title_(new Label({}, TextStyle::Heading)), origin_(makeNote({})),
      rollBack_(new QPushButton(tintedIcon(u"undo"_s), tr("Roll back to this version"))), sheet_(new FactSheet) {
    sheet_->setAccessibleName(tr("Differences"));
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(title_);
    words->addWidget(origin_);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(8, 0, 8, 0);
    heading->addLayout(words, 1);
    heading->addWidget(rollBack_);
    auto* detail = new Card;
    detail->body()->setContentsMargins(8, 12, 8, 8);
    detail->body()->addLayout(heading);
    detail->body()->addWidget(sheet_, 1);
    arrange(tr("Versions"), nullptr, detail,
            new EmptyState(u"undo"_s, tr("No versions yet"),
                           tr("Each change that you apply, or make in the file, is kept here.")));

    connect(&draft, &Draft::changed, this, &HistorySection::load);
    connect(rollBack_, &QPushButton::clicked, this, [this] {
        const std::int64_t version = records_[currentEntry()].version;
        draft_.link()
            .call(calls::changesOfRollBack, version)
            .then(this, [this, version](const Result<std::vector<SettingChange>>& changes) {
                if (changes)
                    offerRollBack(version, *changes);
                else
                    emit rolledBack(std::unexpected(changes.error()));
            });
    });
}

void HistorySection::offerRollBack(std::int64_t version, const std::vector<SettingChange>& changes) {
    constexpr std::size_t mostShown = 10;
    const auto brief = [](const std::string& value) {
        return value.size() > 100 ? toQString(firstBytes(value, 100)) + u'…' : toQString(value);
    };
    QStringList lines{changes.empty() ? tr("Version %1 has the settings that are in use.").arg(version)
                                      : tr("Rolling back to version %1 changes:").arg(version),
                      {}};
    for (const SettingChange& change : changes | std::views::take(mostShown)) {
        lines << toQString(change.key);
        if (!change.before.empty())
            lines << u"    −  "_s + brief(change.before).simplified();
        if (!change.after.empty())
            lines << u"    +  "_s + brief(change.after).simplified();
    }
    if (changes.size() > mostShown)
        lines << tr("and %1 more").arg(changes.size() - mostShown);
    askBefore(this, lines.join(u'\n'), tr("Roll back"), [this, version] {
        draft_.link().call(calls::rollBackSettings, version).then(this, [this](const Result<Publication>& outcome) {
            emit rolledBack(outcome);
        });
    });
}

void HistorySection::showEvent(QShowEvent*) {
    load();
}

void HistorySection::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && !records_.empty())
        showEntry(currentEntry());
    EntrySection::changeEvent(event);
}

void HistorySection::load() {
    if (!isVisible())
        return;
    draft_.link().call(calls::settingsHistory).then(this, [this](std::vector<VersionRecord> records) {
        if (draft_.isEdited())
            records.insert(records.begin(), {.changes = draft_.changes()});
        const bool same = std::ranges::equal(records, records_, {}, &VersionRecord::version, &VersionRecord::version);
        records_ = std::move(records);
        const auto now = std::chrono::floor<Milliseconds>(std::chrono::system_clock::now());
        QStringList names;
        for (const VersionRecord& record : records_) {
            const QString moment = record.version == 0 ? QString() : u" · "_s + Figures::moment(record.createdAt, now);
            names << nameOfVersion(record) + moment;
        }
        setEntries(names);
        if (!same)
            selectEntry(0);
        showEntry(currentEntry());
    });
}

void HistorySection::showEntry(int index) {
    if (index < 0)
        return;
    const VersionRecord& record = records_[index];
    const bool inUse = record.version == draft_.link().settings()->version;
    title_->setText(inUse ? tr("%1, in use").arg(nameOfVersion(record)) : nameOfVersion(record));
    origin_->setText(originOf(record));
    rollBack_->setVisible(record.version != 0 && !inUse);
    sheet_->clear();
    listChanges(record.changes);
    if (record.changes.empty()) {
        sheet_->paragraph(record.version == 0 ? tr("No setting differs, except perhaps a key. Keys are never shown.")
                                              : tr("Every setting has its default."),
                          Colour::Muted);
    }
    sheet_->moveCursor(QTextCursor::Start);
}

void HistorySection::listChanges(const std::vector<SettingChange>& changes) {
    const std::array tables{describeSettings(), describeProviderSettings(), describeModelSettings(),
                            describeMcpServerSettings()};
    for (const SettingChange& change : changes) {
        const SettingDescriptions& table = tables[change.key.starts_with("providers.")     ? 1
                                                  : change.key.starts_with("models.")      ? 2
                                                  : change.key.starts_with("mcp_servers.") ? 3
                                                                                           : 0];
        const auto setting = std::ranges::find_if(
            table, [&](const SettingDescription& each) { return ('.' + change.key).ends_with('.' + each.key); });
        sheet_->heading(toQString(setting == table.end() ? change.key : setting->label + " · " + change.key));
        if (!change.before.empty())
            sheet_->paragraph(u"−  "_s + toQString(change.before), Colour::Error);
        if (!change.after.empty())
            sheet_->paragraph(u"+  "_s + toQString(change.after), Colour::Ok);
    }
}

QString HistorySection::nameOfVersion(const VersionRecord& record) const {
    return record.version == 0 ? tr("Draft") : tr("Version %1").arg(record.version);
}

QString HistorySection::originOf(const VersionRecord& record) const {
    if (record.version == 0)
        return tr("What Apply would change.");
    switch (record.origin) {
    case VersionOrigin::File: return tr("Read from the file.");
    case VersionOrigin::Window: return tr("Applied in this window.");
    case VersionOrigin::Rollback: return tr("Made by a rollback.");
    }
    std::unreachable();
}

} // namespace fusion
