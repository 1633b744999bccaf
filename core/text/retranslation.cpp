#include "core/text/retranslation.h"

#include <QCoreApplication>
#include <QFile>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <algorithm>
#include <vector>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

/// One language's form of a sentence.
struct Wording {
    QByteArray source;
    QString text;
    QString longestLiteral;
};

const QRegularExpression& placeMarker() {
    static const QRegularExpression marker(u"%(\\d)"_s);
    return marker;
}

/// The longest first, so that a sentence goes before one that it quotes.
std::vector<Wording> readWordings() {
    std::vector<Wording> wordings;
    QFile catalogue(u":/translations/zh_CN.ts"_s);
    QXmlStreamReader reader(catalogue.open(QFile::ReadOnly) ? catalogue.readAll() : QByteArray());
    QString context;
    QString source;
    while (!reader.atEnd()) {
        if (reader.readNext() != QXmlStreamReader::StartElement)
            continue;
        const bool isSource = reader.name() == u"source";
        if (reader.name() == u"name") {
            context = reader.readElementText();
        } else if (context == u"fusion::Text" && (isSource || reader.name() == u"translation")) {
            const QString text = reader.readElementText();
            source = isSource ? text : source;
            const QString literal = std::ranges::max(text.split(placeMarker()), {}, &QString::size);
            // A shorter one could be part of a path, or of what a provider said.
            constexpr qsizetype fewestBytes = 12;
            if (literal.toUtf8().size() >= fewestBytes)
                wordings.push_back({source.toUtf8(), text, literal});
        }
    }
    std::ranges::stable_sort(wordings, std::greater(), [](const Wording& each) { return each.text.size(); });
    return wordings;
}

/// It captures each argument, and `markers` gets their numbers in that order.
QRegularExpression patternOf(const QString& wording, QStringList& markers) {
    QString pattern;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& marker : placeMarker().globalMatch(wording)) {
        pattern += QRegularExpression::escape(wording.mid(end, marker.capturedStart() - end));
        end = marker.capturedEnd();
        pattern += end == wording.size() ? u"(.*)"_s : u"(.*?)"_s;
        markers << marker.captured(1);
    }
    return QRegularExpression(pattern + QRegularExpression::escape(wording.mid(end)));
}

QString retranslated(const QString& message) {
    static const std::vector<Wording> wordings = readWordings();
    for (const Wording& wording : wordings) {
        if (!message.contains(wording.longestLiteral))
            continue;
        QStringList markers;
        const QRegularExpressionMatch found = patternOf(wording.text, markers).match(message);
        if (!found.hasMatch())
            continue;
        const QString wanted = QCoreApplication::translate("fusion::Text", wording.source.constData());
        QString made = retranslated(message.first(found.capturedStart()));
        qsizetype end = 0;
        for (const QRegularExpressionMatch& marker : placeMarker().globalMatch(wanted)) {
            made += wanted.mid(end, marker.capturedStart() - end);
            if (const qsizetype group = markers.indexOf(marker.captured(1)); group >= 0)
                made += retranslated(found.captured(static_cast<int>(group) + 1));
            end = marker.capturedEnd();
        }
        return made + wanted.mid(end) + retranslated(message.mid(found.capturedEnd()));
    }
    return message;
}

} // namespace

std::string inCurrentLanguage(const std::string& message) {
    constexpr std::size_t longest = 8000;
    if (message.empty() || message.size() > longest)
        return message;
    return retranslated(QString::fromStdString(message)).toStdString();
}

} // namespace fusion
