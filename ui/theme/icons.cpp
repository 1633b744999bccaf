#include "ui/theme/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QSvgRenderer>

#include <optional>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

class SvgEngine final : public QIconEngine {
public:
    SvgEngine(QString name, std::optional<Colour> role) : name_(std::move(name)), role_(role) {}

    QIconEngine* clone() const override { return new SvgEngine(name_, role_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        const QRect square(rect.x() + (rect.width() - side) / 2, rect.y() + (rect.height() - side) / 2, side, side);
        painter->drawPixmap(square, scaledPixmap(square.size(), mode, state, painter->device()->devicePixelRatio()));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        return scaledPixmap(size, mode, state, 1);
    }

    QList<QSize> availableSizes(QIcon::Mode, QIcon::State) override { return {{16, 16}, {22, 22}, {32, 32}, {64, 64}}; }

    QPixmap scaledPixmap(const QSize& size, QIcon::Mode mode, QIcon::State, qreal scale) override {
        const QColor ink = !role_ ? QColor() : mode == QIcon::Disabled ? tint(Colour::Muted, 0.45) : colour(*role_);
        const QString key = u"%1 %2 %3 %4"_s.arg(name_).arg(ink.rgba()).arg(size.width()).arg(scale);
        QPixmap drawn;
        if (!size.isEmpty() && !QPixmapCache::find(key, &drawn)) {
            drawn = draw(size * scale, ink);
            drawn.setDevicePixelRatio(scale);
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QPixmap draw(QSize pixels, const QColor& ink) const {
        QPixmap drawn(pixels);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(u":/icons/%1.svg"_s.arg(name_)).render(&painter);
        if (ink.isValid()) {
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(drawn.rect(), ink);
        }
        return drawn;
    }

    QString name_;
    std::optional<Colour> role_;
};

} // namespace

QIcon tintedIcon(const QString& name, Colour role) {
    return QIcon(new SvgEngine(name, role));
}

QIcon colouredIcon(const QString& name) {
    return QIcon(new SvgEngine(name, std::nullopt));
}

QIcon templateIcon(const QString& name) {
    static const QRegularExpression hole(u"\"#(23273A|FFF)\""_s);
    static const QRegularExpression ink(u"\"#\\w+\""_s);
    QFile file(u":/icons/%1.svg"_s.arg(name));
    QString drawing = QString::fromUtf8(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    QSvgRenderer renderer(drawing.replace(hole, u"\"black\""_s).replace(ink, u"\"white\""_s).toUtf8());
    // Without the plate, the margin around the mark would be too wide.
    renderer.setViewBox(QRect(4, 4, 28, 28));
    QIcon icon;
    for (const int side : {18, 36}) {
        QImage shape(side, side, QImage::Format_RGB32);
        shape.fill(Qt::black);
        QImage mask = shape.copy();
        QPainter painter(&shape);
        renderer.render(&painter);
        mask.setAlphaChannel(shape);
        icon.addPixmap(QPixmap::fromImage(mask));
    }
    icon.setIsMask(true);
    return icon;
}

QIcon logoIcon() {
    return colouredIcon(u"logo"_s);
}

} // namespace fusion
