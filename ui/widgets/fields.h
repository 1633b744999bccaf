#pragma once

#include <QComboBox>
#include <QLineEdit>

class QStringListModel;

namespace fusion {

/// Masks a key, unless the user asks to see it. A `${VARIABLE}` is no secret and stays readable.
class SecretField : public QLineEdit {
    Q_OBJECT

public:
    SecretField();

    void conceal();

private:
    void mask();

    QAction* reveal_;
};

/// A field that offers the values that hold what is typed. Down shows them all.
class SuggestingField : public QLineEdit {
    Q_OBJECT

public:
    void suggest(const QStringList& values);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void offerAll();

    QStringListModel* values_ = nullptr;
};

/// A combo box that lets the wheel scroll the page, so that no setting changes in passing.
class ChoiceBox : public QComboBox {
    Q_OBJECT

public:
    ChoiceBox() { setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace fusion
