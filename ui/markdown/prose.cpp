#include "ui/markdown/prose.h"

#include "core/text/text.h"
#include "ui/markdown/table_widths.h"
#include "ui/theme/fonts.h"

#include <QTextDocumentFragment>
#include <QTextTable>

#include <md4c.h>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

QString attributeText(const MD_ATTRIBUTE& attribute) {
    return toQString({attribute.text, attribute.size}).replace(u"&amp;"_s, u"&"_s);
}

QTextTableFormat tableFormat(int left, int top) {
    QTextTableFormat format;
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellPadding(5);
    format.setLeftMargin(left);
    format.setTopMargin(top);
    format.setBottomMargin(8);
    return format;
}

/// Receives md4c's callbacks for one segment.
class ProseBuilder {
public:
    ProseBuilder(BlockWriter& writer, int listDepth) : writer_(writer), baseDepth_(listDepth) {}

    void enterBlock(MD_BLOCKTYPE type, void* detail) {
        // A list item whose first child is not a paragraph still shows its marker.
        if (!marker_.isEmpty() && type != MD_BLOCK_P && type != MD_BLOCK_H)
            openParagraph();
        writer_.closeBlock();
        formats_.push_back(formats_.back());
        switch (type) {
        case MD_BLOCK_QUOTE: ++quotes_; return formats_.back().setForeground(colour(Colour::Muted));
        case MD_BLOCK_UL: nextNumbers_.emplace_back(); return;
        case MD_BLOCK_OL: nextNumbers_.emplace_back(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start); return;
        case MD_BLOCK_LI: return beginItem(*static_cast<MD_BLOCK_LI_DETAIL*>(detail));
        case MD_BLOCK_H: return beginHeading(static_cast<MD_BLOCK_H_DETAIL*>(detail)->level);
        case MD_BLOCK_HR: return writeRule();
        case MD_BLOCK_CODE:
            code_.emplace();
            return writer_.openCode(attributeText(static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->lang), left());
        case MD_BLOCK_TABLE: return beginTable(*static_cast<MD_BLOCK_TABLE_DETAIL*>(detail));
        case MD_BLOCK_TH:
        case MD_BLOCK_TD: return beginCell(type == MD_BLOCK_TH, static_cast<MD_BLOCK_TD_DETAIL*>(detail)->align);
        default: return;
        }
    }

    void leaveBlock(MD_BLOCKTYPE type) {
        if (type == MD_BLOCK_LI && !marker_.isEmpty())
            openParagraph();
        writer_.closeBlock();
        formats_.pop_back();
        heading_ = false;
        if (type == MD_BLOCK_QUOTE) {
            --quotes_;
        } else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
            nextNumbers_.pop_back();
        } else if (type == MD_BLOCK_CODE) {
            for (const QString& line : code_->split(u'\n').first(code_->count(u'\n')))
                writer_.writeCodeLine(line, true);
            code_.reset();
        } else if (type == MD_BLOCK_TABLE) {
            fitNewTable(*std::exchange(table_, nullptr));
            writer_.cutBackTo(writer_.cursor().document()->characterCount() - 1);
        }
    }

    void enterSpan(MD_SPANTYPE type, void* detail) {
        QTextCharFormat format = formats_.back();
        if (type == MD_SPAN_EM) {
            format.setFontItalic(true);
        } else if (type == MD_SPAN_STRONG) {
            format.setFontWeight(QFont::Bold);
        } else if (type == MD_SPAN_DEL) {
            format.setFontStrikeOut(true);
        } else if (type == MD_SPAN_CODE) {
            format.setFontFamilies(fontFor(TextStyle::Code).families());
            format.setBackground(tint(Colour::Muted));
        } else if (type == MD_SPAN_A) {
            const QString target = attributeText(static_cast<MD_SPAN_A_DETAIL*>(detail)->href);
            if (isWebLink(QUrl(target))) {
                format.setAnchor(true);
                format.setAnchorHref(target);
                format.setForeground(colour(Colour::Accent));
                format.setFontUnderline(true);
            }
        }
        formats_.push_back(format);
    }

    void leaveSpan(MD_SPANTYPE type, void* detail) {
        formats_.pop_back();
        if (type == MD_SPAN_IMG)
            writeTarget(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src);
        else if (type == MD_SPAN_A && !static_cast<MD_SPAN_A_DETAIL*>(detail)->is_autolink)
            writeTarget(static_cast<MD_SPAN_A_DETAIL*>(detail)->href);
    }

    void text(MD_TEXTTYPE type, std::string_view source) {
        QString text = toQString(source);
        if (type == MD_TEXT_NULLCHAR)
            text = QChar(QChar::ReplacementCharacter);
        else if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR)
            text = QChar(QChar::LineSeparator);
        else if (type == MD_TEXT_ENTITY) // Only an ampersand, a name or number, and a semicolon.
            text = QTextDocumentFragment::fromHtml(text).toPlainText();
        if (code_)
            *code_ += text;
        else
            write(text, formats_.back());
    }

private:
    int left() const {
        return (baseDepth_ + static_cast<int>(nextNumbers_.size())) * BlockWriter::listIndent + quotes_ * 12;
    }

    void write(const QString& text, const QTextCharFormat& format) {
        if (!table_ && !writer_.blockIsOpen())
            openParagraph();
        writer_.cursor().insertText(text, format);
    }

    void writeTarget(const MD_ATTRIBUTE& target) {
        QTextCharFormat muted;
        muted.setForeground(colour(Colour::Muted));
        write(u" (%1)"_s.arg(attributeText(target)), muted);
    }

    void openParagraph() {
        QTextBlockFormat format;
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
        format.setLeftMargin(left());
        format.setTopMargin(heading_ && writer_.cursor().position() > 0 ? 10 : 0);
        format.setBottomMargin(nextNumbers_.empty() && !heading_ ? 6 : 3);
        if (quotes_ > 0)
            format.setProperty(QuoteMark, true);
        if (!marker_.isEmpty()) {
            format.setTextIndent(-BlockWriter::listIndent);
            format.setTabPositions({QTextOption::Tab(BlockWriter::listIndent, QTextOption::LeftTab)});
        }
        writer_.openBlock(format);
        QTextCharFormat muted;
        muted.setForeground(colour(Colour::Muted));
        writer_.cursor().insertText(std::exchange(marker_, {}), muted);
    }

    void beginItem(const MD_BLOCK_LI_DETAIL& item) {
        std::optional<unsigned>& number = nextNumbers_.back();
        if (item.is_task)
            marker_ = item.task_mark == ' ' ? u"☐\t"_s : u"☑\t"_s;
        else if (number) // Two digits fill the indent, and a tab would jump to the next stop.
            marker_ = QString::number(*number) + (*number < 10 ? u".\t"_s : u". "_s);
        else
            marker_ = u" •\t"_s;
        if (number)
            ++*number;
    }

    void beginHeading(unsigned level) {
        heading_ = true;
        QFont font = fontFor(level <= 2 ? TextStyle::Heading : TextStyle::Strong);
        font.setWeight(QFont::Bold); // Qt thickens a Chinese font that has one weight only from here on.
        if (level == 1)
            font.setPointSizeF(font.pointSizeF() * 1.12);
        formats_.back().setFont(font, QTextCharFormat::FontPropertiesSpecifiedOnly);
    }

    void writeRule() {
        QTextBlockFormat format;
        format.setProperty(RuleMark, true);
        writer_.openBlock(format);
    }

    void beginTable(const MD_BLOCK_TABLE_DETAIL& table) {
        const int top = writer_.followsCode() ? 2 * BlockWriter::codePadding : 2;
        table_ = writer_.cursor().insertTable(static_cast<int>(table.head_row_count + table.body_row_count),
                                              static_cast<int>(table.col_count), tableFormat(left(), top));
        cells_ = 0;
    }

    void beginCell(bool head, MD_ALIGN align) {
        QTextTableCell cell = table_->cellAt(cells_ / table_->columns(), cells_ % table_->columns());
        ++cells_;
        QTextTableCellFormat ruled = cell.format().toTableCellFormat();
        ruled.setBottomBorder(1);
        ruled.setBottomBorderBrush(colour(Colour::Border));
        ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        if (head) {
            ruled.setBackground(colour(Colour::Sunken));
            formats_.back().setFontWeight(QFont::Bold);
        }
        cell.setFormat(ruled);
        QTextBlockFormat format;
        if (align == MD_ALIGN_CENTER || align == MD_ALIGN_RIGHT)
            format.setAlignment(align == MD_ALIGN_RIGHT ? Qt::AlignRight : Qt::AlignHCenter);
        writer_.cursor().setPosition(cell.firstPosition());
        writer_.cursor().setBlockFormat(format);
    }

    BlockWriter& writer_;
    int baseDepth_;
    std::vector<QTextCharFormat> formats_{QTextCharFormat()};
    std::vector<std::optional<unsigned>> nextNumbers_; ///< One for each open list; none for bullets.
    QString marker_;
    int quotes_ = 0;
    bool heading_ = false;
    std::optional<QString> code_;
    QTextTable* table_ = nullptr;
    int cells_ = 0;
};

ProseBuilder& builderAt(void* address) {
    return *static_cast<ProseBuilder*>(address);
}

} // namespace

void writeProse(const Segment& segment, BlockWriter& writer) {
    // Inside a list item, an indent means the item goes on, not code.
    const unsigned indents = segment.listDepth > 0 ? MD_FLAG_NOINDENTEDCODEBLOCKS : 0;
    const MD_PARSER parser{
        .flags = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS |
                 MD_FLAG_PERMISSIVEURLAUTOLINKS | indents,
        .enter_block = [](MD_BLOCKTYPE type, void* detail,
                          void* to) { return builderAt(to).enterBlock(type, detail), 0; },
        .leave_block = [](MD_BLOCKTYPE type, void*, void* to) { return builderAt(to).leaveBlock(type), 0; },
        .enter_span = [](MD_SPANTYPE type, void* detail, void* to) { return builderAt(to).enterSpan(type, detail), 0; },
        .leave_span = [](MD_SPANTYPE type, void* detail, void* to) { return builderAt(to).leaveSpan(type, detail), 0; },
        .text = [](MD_TEXTTYPE type, const char* text, MD_SIZE size,
                   void* to) { return builderAt(to).text(type, {text, size}), 0; }};
    ProseBuilder builder(writer, segment.listDepth);
    md_parse(segment.text.data(), static_cast<MD_SIZE>(segment.text.size()), &parser, &builder);
}

bool isWebLink(const QUrl& url) {
    return (url.scheme() == u"http" || url.scheme() == u"https") && !url.host().isEmpty();
}

} // namespace fusion
