#include "app/desktop/reader/page_layout.h"
#include "app/desktop/reader/parsed_pages.h"

#include <QFileInfo>
#include <QLibraryInfo>

#include <poppler-qt6.h>

#include <algorithm>
#include <array>

/// libpoppler exports this, but only its private headers declare it.
class GlobalParamsIniter {
public:
    static bool setCustomDataDir(const std::string& folder);
};

namespace fusion {
namespace {

/// Fonts that are not embedded need poppler-data. It lies under Qt's prefix in the SDK and in a package.
void useOwnCharacterMaps() {
    const QString folder = QLibraryInfo::path(QLibraryInfo::PrefixPath) + "/share/poppler";
    if (QFileInfo::exists(folder + "/cMap"))
        GlobalParamsIniter::setCustomDataDir(QFile::encodeName(folder).toStdString());
}

/// How many quarter turns clockwise from upright the text runs, if it is long enough to show that.
std::optional<std::size_t> turnsOf(const QPointF& advance) {
    if (advance.manhattanLength() < 1)
        return std::nullopt;
    if (std::abs(advance.x()) >= std::abs(advance.y()))
        return advance.x() > 0 ? 0 : 2;
    return advance.y() > 0 ? 1 : 3;
}

/// Poppler keeps the close cells of a table on one line.
bool endsPhrase(const Poppler::TextBox& word) {
    if (!word.nextWord())
        return true;
    const QRectF box = word.boundingBox();
    return word.nextWord()->boundingBox().left() - box.right() > 1.1 * box.height();
}

QString textOfPage(const Poppler::Page& page) {
    struct Direction {
        std::vector<Phrase> phrases;
        qsizetype characters = 0;
        int turns = 0;
    };
    std::array<Direction, 4> directions{{{.turns = 0}, {.turns = 1}, {.turns = 2}, {.turns = 3}}};
    std::vector<Phrase> undirected;
    Phrase phrase;
    QPointF start;
    for (const std::unique_ptr<Poppler::TextBox>& word : page.textList()) {
        // The words come as they are drawn, from left to right. Poppler's own layout turns such a script round.
        if (word->text().size() > 1 && word->text().isRightToLeft())
            return page.text(QRectF({}, page.pageSizeF()));
        if (phrase.text.isEmpty())
            start = word->charBoundingBox(0).center();
        phrase.text += word->text();
        phrase.box |= word->boundingBox();
        if (!endsPhrase(*word)) {
            phrase.text += word->hasSpaceAfter() ? " " : "";
            continue;
        }
        const auto turns = turnsOf(word->boundingBox().center() - start);
        if (turns)
            directions[*turns].characters += phrase.text.size();
        (turns ? directions[*turns].phrases : undirected).push_back(std::exchange(phrase, {}));
    }
    std::ranges::stable_sort(directions, std::greater(), &Direction::characters);
    std::ranges::move(undirected, std::back_inserter(directions.front().phrases));
    QString text;
    for (Direction& direction : directions) {
        for (Phrase& each : direction.phrases) {
            for (int turn = 0; turn < direction.turns; ++turn)
                each.box = {each.box.top(), -each.box.right(), each.box.height(), each.box.width()};
        }
        text += inReadingOrder(std::move(direction.phrases)) + '\n';
    }
    return text;
}

} // namespace

ParsedPages parsePdf(const QByteArray& bytes) {
    static bool lacksMaps = false;
    useOwnCharacterMaps();
    Poppler::setDebugErrorFunction(
        [](const QString& message, const QVariant&) { lacksMaps |= message.contains("Missing language pack"); }, {});
    const std::unique_ptr<Poppler::Document> pdf = Poppler::Document::loadFromData(bytes);
    if (pdf && pdf->isLocked())
        return std::unexpected(ParseFault::LockedPdf);
    if (!pdf || pdf->numPages() <= 0)
        return std::unexpected(ParseFault::DamagedPdf);
    if (pdf->numPages() > mostPdfPages)
        return std::unexpected(ParseFault::TooManyPages);
    QStringList pages;
    for (int number = 0; number < pdf->numPages(); ++number) {
        const std::unique_ptr<Poppler::Page> page = pdf->page(number);
        pages << (page ? textOfPage(*page).trimmed() : QString());
    }
    if (lacksMaps)
        return std::unexpected(ParseFault::NoCharacterMaps);
    return pages;
}

} // namespace fusion
