#pragma once

#include "ui/settings/draft.h"
#include "ui/widgets/card.h"
#include "ui/widgets/label.h"

class QComboBox;
class QPlainTextEdit;

namespace fusion {

/// Shows, as the user types, the route that the draft would give a text.
class RoutePreview : public Card {
    Q_OBJECT

public:
    explicit RoutePreview(Draft& draft);

private:
    void route();

    Draft& draft_;
    QComboBox* asker_;
    QPlainTextEdit* text_;
    Label* route_;
    Label* reason_;
};

} // namespace fusion
