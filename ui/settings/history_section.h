#pragma once

#include "ui/settings/draft.h"
#include "ui/widgets/entry_section.h"

namespace fusion {

class FactSheet;

/// The draft and the published versions, each with what it changes, and the way back to one.
class HistorySection : public EntrySection {
    Q_OBJECT

public:
    explicit HistorySection(Draft& draft);

signals:
    void rolledBack(const fusion::Result<fusion::Publication>& outcome);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void showEntry(int index) override;
    void load();
    void offerRollBack(std::int64_t version, const std::vector<SettingChange>& changes);
    void listChanges(const std::vector<SettingChange>& changes);
    QString nameOfVersion(const VersionRecord& record) const;
    QString originOf(const VersionRecord& record) const;

    Draft& draft_;
    std::vector<VersionRecord> records_; ///< Newest first. The draft leads as version 0, if it has edits.
    Label* title_;
    Label* origin_;
    QPushButton* rollBack_;
    FactSheet* sheet_;
};

} // namespace fusion
