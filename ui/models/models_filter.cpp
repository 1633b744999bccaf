#include "ui/models/models_filter.h"

#include "core/text/text.h"

namespace fusion {
namespace {

/// What a Chinese keyboard types in full width is found too.
QString searchable(const QString& text) {
    return text.normalized(QString::NormalizationForm_KC).toCaseFolded();
}

bool isShown(const ModelStanding& standing, ModelsFilter::Show show) {
    switch (show) {
    case ModelsFilter::Show::Chat: return standing.model.chat;
    case ModelsFilter::Show::WithRole: return standing.hasRole();
    case ModelsFilter::Show::Failing: return standing.model.health == Health::Unhealthy;
    case ModelsFilter::Show::Disabled: return !standing.model.enabled;
    case ModelsFilter::Show::All: break;
    }
    return true;
}

/// The lower the better, so that the first click on a column puts its best model on top.
std::optional<double> rankIn(int column, const ModelStanding& standing) {
    const ModelInfo& model = standing.model;
    switch (column) {
    case ModelCells::HealthState:
        return model.health == Health::Unknown ? std::nullopt
                                               : std::optional(model.health == Health::Healthy ? 0. : 1.);
    case ModelCells::Speed: return model.firstToken.transform([](Milliseconds wait) { return wait.count(); });
    case ModelCells::Strength: return model.chat ? model.strength.transform(std::negate()) : std::nullopt;
    case ModelCells::Pricing: return model.price.transform([](const Price& its) { return its.input + its.output; });
    default:
        return standing.in(ModelCells::roleOf(column)).candidate.transform([](const Candidate& its) {
            return -its.score;
        });
    }
}

} // namespace

ModelsFilter::ModelsFilter(ModelsTable* table) : QSortFilterProxyModel(table), table_(*table) {
    setDynamicSortFilter(false);
    setSourceModel(table);
}

void ModelsFilter::choose(const QString& search, Show show) {
    words_ = searchable(search).split(u' ', Qt::SkipEmptyParts);
    show_ = show;
    invalidate();
}

const ModelStanding* ModelsFilter::standingAt(const QModelIndex& index) const {
    return index.isValid() ? &table_.standings().at(mapToSource(index).row()) : nullptr;
}

bool ModelsFilter::filterAcceptsRow(int row, const QModelIndex&) const {
    const ModelStanding& standing = table_.standings().at(row);
    const ModelInfo& model = standing.model;
    const QString text = searchable(toQString(model.name + ' ' + model.family + ' ' + model.maker));
    return isShown(standing, show_) && std::ranges::all_of(words_, [&](auto& word) { return text.contains(word); });
}

bool ModelsFilter::lessThan(const QModelIndex& left, const QModelIndex& right) const {
    const ModelStanding& first = table_.standings().at(left.row());
    const ModelStanding& second = table_.standings().at(right.row());
    if (left.column() == ModelCells::Name)
        return QUtf8StringView(first.model.id).compare(QUtf8StringView(second.model.id), Qt::CaseInsensitive) < 0;
    if (left.column() == ModelCells::Family)
        return first.model.family < second.model.family;
    // What is unknown comes last in either direction.
    const double unknown = std::numeric_limits<double>::infinity() * (sortOrder() == Qt::AscendingOrder ? 1 : -1);
    return rankIn(left.column(), first).value_or(unknown) < rankIn(left.column(), second).value_or(unknown);
}

} // namespace fusion
