#include "ui/markdown/code_buttons.h"

#include "ui/markdown/block_writer.h"
#include "ui/widgets/buttons.h"

#include <QTextBlock>

namespace fusion {

void CodeButtons::place(std::vector<Place> places) {
    if (places == places_)
        return;
    places_ = std::move(places);
    QMetaObject::invokeMethod(this, &CodeButtons::moveButtons, Qt::QueuedConnection);
}

void CodeButtons::moveButtons() {
    while (buttons_.size() < places_.size()) {
        QToolButton* button = makeCopyButton(tr("Copy the code"), [this, index = buttons_.size()] {
            return index < places_.size() ? codeAt(places_[index].position) : QString();
        });
        // Not the viewport's child, or scrolling would carry it off.
        button->setParent(&view_);
        button->setFixedSize(size, size);
        QWidget::setTabOrder(buttons_.empty() ? static_cast<QWidget*>(&view_) : buttons_.back(), button);
        buttons_.push_back(button);
    }
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        if (index < places_.size())
            buttons_[index]->move(view_.viewport()->pos() + places_[index].corner - QPoint(size, 0));
        buttons_[index]->setVisible(index < places_.size());
    }
}

QString CodeButtons::codeAt(int position) const {
    const auto continuesCode = [](const QTextBlock& block) {
        return block.blockFormat().hasProperty(CodeMark) && block.blockFormat().topMargin() == 0;
    };
    QTextBlock block = view_.document()->findBlock(position);
    while (continuesCode(block))
        block = block.previous();
    QString code = block.text();
    for (; continuesCode(block.next()); block = block.next()) {
        if (!block.blockFormat().hasProperty(CutMark))
            code += u'\n';
        code += block.next().text();
    }
    return code;
}

} // namespace fusion
