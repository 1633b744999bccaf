#include "ui/settings/setting_row.h"

#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/widgets/buttons.h"

#include <QBoxLayout>
#include <QScopedValueRollback>

using namespace Qt::StringLiterals;

namespace fusion {

SettingRow::SettingRow(Draft& draft, SettingDescription setting, const SettingPath& section)
    : draft_(draft), setting_(std::move(setting)), editor_(ValueEditor::make(setting_)),
      reset_(makeIconButton(u"undo"_s, tr("Back to the default: %1").arg(toQString(setting_.label)))),
      error_(makeNote({}, TextStyle::Small)) {
    const QString label = toQString(setting_.label);
    auto* title = new Label(setting_.type == SettingType::Seconds ? tr("%1 (seconds)").arg(label) : label);
    title->setWordWrap(true);
    title->setToolTip(plainToolTip(toQString(setting_.key)));
    error_->setColour(Colour::Error);
    error_->setMinimumWidth(1);
    QSizePolicy keepsItsPlace = reset_->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    reset_->setSizePolicy(keepsItsPlace);

    auto* column = new QVBoxLayout(this);
    auto* line = new QHBoxLayout;
    auto* words = new QVBoxLayout;
    column->setContentsMargins(0, 4, 0, 4);
    column->addLayout(line);
    line->addLayout(words, 3);
    words->setSpacing(0);
    words->addWidget(title);
    words->addWidget(makeNote(toQString(setting_.help), TextStyle::Small));
    line->addWidget(reset_);
    const bool isText = std::ranges::contains(
        std::array{SettingType::Line, SettingType::LineOrList, SettingType::Secret, SettingType::Object},
        setting_.type);
    if (editor_->isWide())
        column->addWidget(editor_);
    else
        line->addWidget(editor_, isText ? 2 : 0);
    column->addWidget(error_);

    connect(editor_, &ValueEditor::edited, this, [this](const json::value& value) {
        const QScopedValueRollback typing(editing_, true);
        draft_.edit(setting_, path_, value);
    });
    connect(reset_, &QToolButton::clicked, this, [this] {
        editor_->focusControl();
        draft_.set(path_, nullptr);
    });
    connect(&draft, &Draft::changed, this, &SettingRow::follow);
    setSection(section);
}

void SettingRow::setSection(const SettingPath& section) {
    if (SettingPath path = pathOf(setting_.key, section); path != path_) {
        path_ = std::move(path);
        shown_ = nullptr;
        follow();
    }
}

void SettingRow::follow() {
    const json::value& written = draft_.value(path_);
    const json::value fallback = draft_.fallback(setting_, path_);
    json::value wanted = json::array{written, fallback};
    if (!editing_ && !identical(shown_, wanted))
        editor_->display(written, fallback);
    shown_ = std::move(wanted);

    const bool isRequired = fallback.is_null() && setting_.whenEmpty.empty();
    reset_->setHidden(written.is_null() || identical(written, fallback) || isRequired || setting_.key == "preset");
    error_->setText(toQString(complaint()));
    error_->setHidden(error_->text().isEmpty());
}

std::string SettingRow::complaint() const {
    const json::value& written = draft_.value(path_);
    if (const auto checked = checkedValue(setting_, written, setting_.label); !checked)
        return checked.error();
    // A field that is still empty is not yet a mistake. Apply points it out.
    const std::optional<Error>& fault = draft_.fault();
    return fault && fault->field == key() && !written.is_null() ? replaced(fault->message, key(), setting_.label) : "";
}

} // namespace fusion
