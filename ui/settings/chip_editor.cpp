#include "ui/settings/chip_editor.h"

#include "core/config/file/yaml_reader.h"
#include "core/text/text.h"
#include "ui/widgets/fields.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace fusion {

ChipEditor::ChipEditor(const SettingDescription& setting)
    : type_(setting.type), secret_(setting.hasSecretValues()), verbatim_(setting.key == "args"),
      repeats_(setting.key == "workers"), chips_(new ChipList), name_(new QLineEdit) {
    const QString label = toQString(setting.label);
    chips_->setAccessibleName(label);
    chips_->setAccessibleDescription(toQString(setting.help));
    name_->setAccessibleName(tr("New entry for %1").arg(label));
    name_->setPlaceholderText(verbatim_                     ? tr("Add one at a time")
                              : type_ == SettingType::List  ? tr("Add one, or several with commas between")
                              : type_ == SettingType::Pairs ? tr("Name")
                                                            : tr("Keyword"));
    auto* button = new QPushButton(type_ == SettingType::List ? tr("Add") : tr("Set"));
    button->setAccessibleName(tr("Add to %1").arg(label));
    button->setEnabled(false);

    auto* column = new QVBoxLayout(this);
    auto* fields = new QHBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(chips_);
    column->addLayout(fields);
    fields->setSpacing(8);
    fields->addWidget(name_, 3);
    if (type_ != SettingType::List)
        fields->addWidget(makeValueField(setting), type_ == SettingType::Weights ? 1 : 3);
    fields->addWidget(button);
    setControl(name_);

    connect(name_, &QLineEdit::textChanged, button,
            [button](const QString& text) { button->setEnabled(!text.trimmed().isEmpty()); });
    connect(name_, &QLineEdit::returnPressed, this, &ChipEditor::add);
    connect(button, &QPushButton::clicked, this, &ChipEditor::add);
    connect(chips_, &ChipList::removalWanted, this, [this](int index) {
        entries_.erase(entries_.begin() + index);
        announce();
    });
    connect(chips_, &ChipList::moveWanted, this, [this](int from, int to) {
        std::swap(entries_[from], entries_[to]);
        chips_->setCurrentRow(to);
        announce();
    });
}

QLineEdit* ChipEditor::makeValueField(const SettingDescription& setting) {
    value_ = secret_ ? new SecretField : new QLineEdit;
    value_->setAccessibleName(tr("Value for %1").arg(toQString(setting.label)));
    value_->setPlaceholderText(type_ == SettingType::Weights ? tr("Weight") : tr("Value"));
    connect(value_, &QLineEdit::returnPressed, this, &ChipEditor::add);
    connect(value_, &QLineEdit::textEdited, this, &ChipEditor::changeValue);
    for (const auto picked : {&ChipList::clicked, &ChipList::activated})
        connect(chips_, picked, this, [this](const QModelIndex& index) { pick(index.row()); });
    return value_;
}

void ChipEditor::display(const json::value& written, const json::value& fallback) {
    const json::value& shown = written.is_null() ? fallback : written;
    entries_.clear();
    if (const json::array* items = shown.if_array()) {
        for (const json::value& item : *items)
            entries_.push_back({toQString(scalarText(item))});
    } else if (const json::object* pairs = shown.if_object()) {
        for (const auto& [name, value] : *pairs)
            entries_.push_back({toQString(name), toQString(scalarText(value))});
    }
    name_->clear();
    if (value_)
        value_->clear();
    showEntries();
}

void ChipEditor::add() {
    static const QRegularExpression separator(u"[,，、\n]"_s);
    const QString typed = name_->text().trimmed();
    if (typed.isEmpty())
        return;
    if (value_ && value_->text().trimmed().isEmpty())
        return value_->setFocus();
    if (verbatim_) {
        entries_.push_back({typed});
    } else if (!value_) {
        for (const QString& piece : typed.split(separator)) {
            if (!piece.trimmed().isEmpty() &&
                (repeats_ || !std::ranges::contains(entries_, piece.trimmed(), &Entry::name)))
                entries_.push_back({piece.trimmed()});
        }
    } else {
        if (!changeValue())
            entries_.push_back({typed, value_->text().trimmed()});
        value_->clear();
    }
    name_->setFocus();
    name_->clear();
    announce();
}

void ChipEditor::pick(int index) {
    name_->setText(entries_[index].name);
    value_->setText(entries_[index].value);
    value_->setFocus();
    value_->selectAll();
}

bool ChipEditor::changeValue() {
    const auto entry = std::ranges::find(entries_, name_->text().trimmed(), &Entry::name);
    if (entry == entries_.end() || value_->text().trimmed().isEmpty())
        return false;
    entry->value = value_->text().trimmed();
    announce();
    return true;
}

void ChipEditor::announce() {
    showEntries();
    json::array items;
    json::object pairs;
    for (const auto& [name, value] : entries_) {
        items.emplace_back(name.toStdString());
        pairs[name.toStdString()] =
            type_ == SettingType::Weights ? plainScalar(value.toStdString()) : json::value(value.toStdString());
    }
    emit edited(value_ ? json::value(pairs) : json::value(items));
}

void ChipEditor::showEntries() {
    std::vector<ChipList::Chip> chips;
    chips.reserve(entries_.size());
    for (const Entry& entry : entries_)
        chips.push_back({entry.name, detailOf(entry)});
    chips_->setChips(chips);
}

QString ChipEditor::detailOf(const Entry& entry) const {
    if (secret_)
        return isReference(entry.value.toStdString()) ? entry.value : u"••••"_s;
    if (type_ == SettingType::Pairs)
        return u"→ "_s + entry.value;
    return entry.value.toInt() > 0 ? u"+%1"_s.arg(entry.value.toInt()) : QString(entry.value).replace(u'-', u'−');
}

} // namespace fusion
