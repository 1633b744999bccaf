#pragma once

#include "core/config/schema/setting_description.h"

#include <QWidget>

namespace fusion {

/// The control for one setting. It deals in values as they are written, so a `${VARIABLE}` stays one.
class ValueEditor : public QWidget {
    Q_OBJECT

public:
    /// The control that suits the setting's type.
    static ValueEditor* make(const SettingDescription& setting);

    /// `written` is null when the key is not set.
    virtual void display(const json::value& written, const json::value& fallback) = 0;
    /// Whether it needs a line of its own, rather than a place beside its label.
    virtual bool isWide() const { return false; }
    /// Not a focus proxy, since Tab would then jump straight here, past the controls on the way.
    void focusControl() const { control_->setFocus(); }
    /// Values to offer while the user types.
    virtual void suggest(const QStringList& /*values*/) {}

signals:
    /// Only for what the user does. Null is for an empty field.
    void edited(const fusion::json::value& value);

protected:
    /// Makes the control the editor's whole content.
    void hold(QWidget* control, const SettingDescription& setting);
    void setControl(QWidget* control) { control_ = control; }

private:
    QWidget* control_ = nullptr;
};

} // namespace fusion
