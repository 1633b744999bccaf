#pragma once

#include <QMap>
#include <QStringList>
#include <QXmlStreamReader>

namespace fusion {

/// The strings and truth values under each key of a flat property list of macOS. Empty if the XML is not well formed.
inline QMap<QString, QStringList> readPropertyList(const QByteArray& text) {
    QMap<QString, QStringList> values;
    QXmlStreamReader xml(text);
    for (QString key; !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"key")
            key = xml.readElementText();
        else if (xml.name() == u"string")
            values[key] << xml.readElementText();
        else if (xml.name() == u"true" || xml.name() == u"false")
            values[key] << xml.name().toString();
    }
    return xml.hasError() ? QMap<QString, QStringList>() : values;
}

} // namespace fusion
