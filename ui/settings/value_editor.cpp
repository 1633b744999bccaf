#include "ui/settings/value_editor.h"

#include "core/config/file/yaml_reader.h"
#include "core/config/secrets/secrets.h"
#include "core/text/strings.h"
#include "core/text/text.h"
#include "ui/settings/chip_editor.h"
#include "ui/widgets/fields.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPlainTextEdit>
#include <QRegularExpression>

namespace fusion {
namespace {

QString shownText(const json::value& written, const json::value& fallback) {
    const json::value& shown = written.is_null() ? fallback : written;
    if (shown.is_object())
        return toQString(writeJson(shown));
    if (!shown.is_array())
        return toQString(scalarText(shown));
    QStringList items;
    for (const json::value& item : shown.get_array())
        items << toQString(scalarText(item));
    return items.join(u", ");
}

json::value textOrNull(const QString& text) {
    return text.trimmed().isEmpty() ? json::value() : json::value(text.trimmed().toStdString());
}

/// A list, if commas part several values.
json::value oneOrSeveral(const QString& text) {
    static const QRegularExpression comma(QStringLiteral("[,，、]"));
    json::array items;
    for (const QString& piece : text.split(comma)) {
        if (json::value item = textOrNull(piece); !item.is_null())
            items.push_back(std::move(item));
    }
    return items.size() > 1 ? json::value(items) : items.empty() ? json::value() : items.front();
}

class LineEditor : public ValueEditor {
public:
    explicit LineEditor(const SettingDescription& setting) : whenEmpty_(toQString(setting.whenEmpty)) {
        const bool mayList = setting.type == SettingType::LineOrList;
        const bool isObject = setting.type == SettingType::Object;
        const bool isNumber = setting.type != SettingType::Line && !mayList && !isObject;
        hold(field_, setting);
        if (isNumber)
            field_->setFixedWidth(fontMetrics().height() * 7);
        connect(field_, &QLineEdit::textEdited, this, [this, isNumber, mayList, isObject](const QString& text) {
            json::value value = mayList ? oneOrSeveral(text) : textOrNull(text);
            // Unfinished JSON stays text, which the draft reports.
            if (isObject)
                value = parseJson(text.toStdString()).value_or(value);
            emit edited(isNumber && value.is_string() ? plainScalar(scalarText(value)) : value);
        });
    }

    void display(const json::value& written, const json::value& fallback) override {
        field_->setText(shownText(written, fallback));
        field_->setCursorPosition(0);
        field_->setPlaceholderText(fallback.is_null() ? whenEmpty_ : shownText({}, fallback));
    }

    void suggest(const QStringList& values) override { field_->suggest(values); }

private:
    SuggestingField* field_ = new SuggestingField;
    QString whenEmpty_;
};

class SecretEditor : public ValueEditor {
public:
    explicit SecretEditor(const SettingDescription& setting) : whenEmpty_(toQString(setting.whenEmpty)) {
        hold(field_, setting);

        connect(field_, &QLineEdit::textEdited, this, [this, several = setting.takesSeveral](const QString& text) {
            emit edited(text.isEmpty() ? saved_ : several ? oneOrSeveral(text) : textOrNull(text));
        });
    }

    void display(const json::value& written, const json::value&) override {
        const std::optional<SavedKey> saved = SavedKey::fromReference(scalarText(written));
        saved_ = saved ? written : json::value();
        field_->setText(saved ? QString() : shownText(written, {}));
        field_->setCursorPosition(0);
        field_->conceal();
        if (!saved)
            field_->setPlaceholderText(whenEmpty_);
        else if (saved->place == KeyPlace::Keychain)
            field_->setPlaceholderText(ValueEditor::tr("Saved in the system keychain"));
        else
            field_->setPlaceholderText(ValueEditor::tr("Saved in a private file"));
    }

private:
    SecretField* field_ = new SecretField;
    QString whenEmpty_;
    json::value saved_; ///< An emptied field goes back to the saved key that its placeholder speaks of.
};

/// Also for a flag that may stay unset.
class ChoiceEditor : public ValueEditor {
public:
    explicit ChoiceEditor(const SettingDescription& setting) : setting_(setting) {
        hold(box_, setting);
        const auto add = [this](const QString& title, json::value value) {
            box_->addItem(title);
            values_.push_back(std::move(value));
        };
        if (setting.fallback.is_null())
            add(setting.whenEmpty.empty() ? ValueEditor::tr("Choose…") : toQString(setting.whenEmpty), nullptr);
        if (setting.type == SettingType::Flag) {
            add(ValueEditor::tr("Yes"), true);
            add(ValueEditor::tr("No"), false);
        }
        for (const SettingChoice& choice : setting.choices)
            add(toQString(choice.label), json::value(choice.name));
        box_->setMinimumWidth(std::max(box_->sizeHint().width(), fontMetrics().height() * 10));
        connect(box_, &QComboBox::activated, this, [this](int index) { emit edited(values_[index]); });
    }

    void display(const json::value& written, const json::value& fallback) override {
        const json::value value = checkedValue(setting_, written, {}).value_or(nullptr);
        const auto found = std::ranges::find(values_, value.is_null() ? fallback : value);
        box_->setCurrentIndex(static_cast<int>(found - values_.begin()));
    }

private:
    ChoiceBox* box_ = new ChoiceBox;
    SettingDescription setting_;
    std::vector<json::value> values_;
};

class FlagEditor : public ValueEditor {
public:
    explicit FlagEditor(const SettingDescription& setting) : setting_(setting) {
        hold(box_, setting);
        connect(box_, &QCheckBox::clicked, this, [this](bool checked) { emit edited(checked); });
    }

    void display(const json::value& written, const json::value& fallback) override {
        const json::value value = checkedValue(setting_, written, {}).value_or(nullptr);
        box_->setChecked((value.is_null() ? fallback : value) == true);
    }

private:
    QCheckBox* box_ = new QCheckBox;
    SettingDescription setting_;
};

class PromptEditor : public ValueEditor {
public:
    explicit PromptEditor(const SettingDescription& setting) : whenEmpty_(toQString(setting.whenEmpty)) {
        hold(text_, setting);
        text_->setTabChangesFocus(true);
        text_->setFixedHeight(fontMetrics().height() * 13);
        connect(text_, &QPlainTextEdit::textChanged, this, [this] {
            // With its last line end, it is saved as a block that people can read.
            const std::string text = text_->toPlainText().trimmed().toStdString();
            emit edited(text.empty() ? json::value() : json::value(text + '\n'));
        });
    }

    void display(const json::value& written, const json::value& fallback) override {
        const QSignalBlocker quiet(this);
        const QString builtIn = shownText({}, fallback).trimmed();
        text_->setPlainText(shownText(written, fallback).trimmed());
        text_->setPlaceholderText(builtIn.isEmpty() ? whenEmpty_ : builtIn);
    }

    bool isWide() const override { return true; }

private:
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QString whenEmpty_;
};

} // namespace

ValueEditor* ValueEditor::make(const SettingDescription& setting) {
    switch (setting.type) {
    case SettingType::Line:
    case SettingType::LineOrList:
    case SettingType::Object:
    case SettingType::Whole:
    case SettingType::Number:
    case SettingType::Seconds: return new LineEditor(setting);
    case SettingType::Secret: return new SecretEditor(setting);
    case SettingType::Prompt: return new PromptEditor(setting);
    case SettingType::Flag:
        if (!setting.fallback.is_null())
            return new FlagEditor(setting);
        [[fallthrough]];
    case SettingType::Choice: return new ChoiceEditor(setting);
    case SettingType::List:
    case SettingType::Weights:
    case SettingType::Pairs: return new ChipEditor(setting);
    }
    std::unreachable();
}

void ValueEditor::hold(QWidget* control, const SettingDescription& setting) {
    control->setAccessibleName(toQString(setting.label));
    control->setAccessibleDescription(toQString(setting.help));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(control);
    setControl(control);
}

} // namespace fusion
