#pragma once

#include "ui/theme/colours.h"
#include "ui/theme/fonts.h"

#include <QTextEdit>

namespace fusion {

/// A read-only page of headings, named values and quoted text. All that it is given stays plain text.
class FactSheet : public QTextEdit {
    Q_OBJECT

public:
    explicit FactSheet(QWidget* parent = nullptr);

    void heading(const QString& text);
    /// A value that is empty is left out.
    void fact(const QString& name, const QString& value);
    void paragraph(const QString& text, Colour role = Colour::Text, TextStyle style = TextStyle::Body);
    /// Text of any length, of which the part around a marked range is shown.
    void quote(const QString& text, qsizetype markStart = 0, qsizetype markLength = 0);

private:
    QTextCursor newBlock(const QTextBlockFormat& format);
};

} // namespace fusion
