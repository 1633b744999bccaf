#include "ui/models/model_cells.h"

#include "core/text/text.h"
#include "ui/widgets/figures.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace fusion {
namespace {

ModelCell emptyCell(QString explanation) {
    return {.text = u"–"_s, .colour = Colour::Muted, .explanation = std::move(explanation)};
}

/// As price lists write them: $15, $0.40, $0.075.
QString listPrice(double dollars) {
    return Figures::dollars(dollars).remove(QRegularExpression(uR"(\.00$|(?<=\.\d\d)0+$)"_s));
}

} // namespace

QString ModelCells::title(int column) {
    switch (column) {
    case Name: return tr("Model");
    case Family: return tr("Family");
    case HealthState: return tr("Health");
    case Speed: return tr("Speed");
    case Strength: return tr("Strength");
    case Pricing: return tr("Price");
    default: return toQString(roleTitle(roleOf(column)));
    }
}

ModelCell ModelCells::cell(const ModelStanding& standing, int column, bool probing) {
    const ModelInfo& model = standing.model;
    const Colour ink = standing.competes() || standing.hasRole() ? Colour::Text : Colour::Muted;
    switch (column) {
    case Name:
        return {.text = toQString(model.id),
                .note = toQString(model.provider),
                .colour = ink,
                .explanation = status(standing)};
    case Family:
        return {.text = toQString(model.family),
                .note = toQString(model.maker),
                .colour = ink,
                .explanation = tr("Family %1, made by %2. Workers are kept from sharing either.")
                                   .arg(toQString(model.family), toQString(model.maker))};
    case HealthState: return health(model, probing);
    case Speed: return speed(model);
    case Strength: return strength(model);
    case Pricing: return price(model);
    default: return score(standing, roleOf(column));
    }
}

QString ModelCells::status(const ModelStanding& standing) {
    QStringList roles;
    for (const char* role : role::builtIn) {
        const QString name = toQString(roleTitle(role));
        if (standing.in(role).seated)
            roles.append(standing.in(role).pinned ? tr("%1 (pinned)").arg(name) : name);
    }
    if (!roles.isEmpty())
        return tr("Its roles now: %1").arg(roles.join(u" · "_s));
    if (!standing.model.chat)
        return tr("Not a chat model, so it never gets a role.");
    if (!standing.model.enabled)
        return tr("Disabled, so it never gets a role.");
    if (standing.competes())
        return tr("It has no role now. Pin it to give it one.");
    if (standing.model.specialised)
        return tr("Specialised, or of a premium tier, so only a pin gives it a role.");
    switch (standing.reserve) {
    case Reserve::Alias:
        return tr("An alias, which gives way to the id that names its version. Pin it to give it a role.");
    case Reserve::Outdated:
        return tr("Deprecated, or far older than its family's newest, so only a pin gives it a role.");
    case Reserve::Dear: return tr("Priced far above the mainstream flagship, so only a pin gives it a role.");
    case Reserve::No: break;
    }
    return tr("Left out by assigner.include or assigner.exclude in the settings.");
}

ModelCell ModelCells::strength(const ModelInfo& model) {
    if (!model.chat || !model.strength)
        return emptyCell(tr("Only chat models have a strength."));
    const auto from = [&](QString source, QString explanation) {
        return ModelCell{.text = QString::number(*model.strength, 'f', 1),
                         .note = std::move(source),
                         .explanation = std::move(explanation)};
    };
    switch (model.strengthSource) {
    case ModelInfo::StrengthSource::Measured:
        return from(tr("your own"), tr("From this model's settings, where the command tune also writes it."));
    case ModelInfo::StrengthSource::Table:
        return from(tr("index"),
                    tr("Its figure in the Epoch Capabilities Index (Epoch AI, CC BY 4.0). Higher is stronger."));
    case ModelInfo::StrengthSource::Name: break;
    }
    return from(tr("estimate"),
                tr("Estimated from the version, tier and size in its name. Correct it in the settings."));
}

ModelCell ModelCells::health(const ModelInfo& model, bool probing) {
    const auto state = [](QString word, const char* icon, Colour ink, QString explanation) {
        return ModelCell{.text = std::move(word), .icon = icon, .colour = ink, .explanation = std::move(explanation)};
    };
    if (probing)
        return state(tr("Probing…"), "running", Colour::Accent, tr("Waiting for its one-word answer."));
    switch (model.health) {
    case Health::Healthy: return state(tr("Healthy"), "done", Colour::Ok, tr("Its last call succeeded."));
    case Health::Unhealthy: return state(tr("Failing"), "failed", Colour::Error, toQString(model.healthDetail));
    case Health::Unknown: break;
    }
    return state(tr("Untested"), "waiting", Colour::Muted, tr("No call has shown yet whether it works."));
}

ModelCell ModelCells::speed(const ModelInfo& model) {
    if (!model.firstToken)
        return emptyCell(tr("Speed is measured on real calls and probes."));
    const QString wait = Figures::duration(*model.firstToken);
    if (!model.tokensPerSecond)
        return {.text = wait, .explanation = tr("In recent calls its first token came after %1.").arg(wait)};
    const QString rate = QString::number(qRound(*model.tokensPerSecond));
    return {.text = wait,
            .note = tr("%1 tok/s").arg(rate),
            .explanation =
                tr("In recent calls its first token came after %1, and then %2 tokens a second.").arg(wait, rate)};
}

ModelCell ModelCells::price(const ModelInfo& model) {
    if (!model.price) {
        return {.text = tr("Unknown"),
                .colour = Colour::Muted,
                .explanation = tr("No price is known. Download prices, or enter one in the settings.")};
    }
    if (model.price->input == 0 && model.price->output == 0)
        return {.text = tr("Free"), .explanation = tr("Its calls cost nothing.")};
    const QString input = listPrice(model.price->input);
    const QString output = listPrice(model.price->output);
    //: The price of input tokens.
    const QString inputLine = tr("%1 in").arg(input);
    //: The price of output tokens.
    const QString outputLine = tr("%1 out").arg(output);
    return {.text = inputLine,
            .note = outputLine,
            .explanation = tr("For a million tokens: %1 of input, %2 of cached input, %3 of output.")
                               .arg(input, listPrice(model.price->cachedInput.value_or(model.price->input)), output)};
}

ModelCell ModelCells::score(const ModelStanding& standing, const std::string& role) {
    const auto& [candidate, seated, pinned] = standing.in(role);
    ModelCell cell = emptyCell(status(standing));
    if (candidate) {
        QStringList terms;
        for (const ScoreTerm& term : candidate->terms)
            terms.append(toQString(explain(term)));
        cell.text = QString::number(candidate->score).replace(u'-', u'−');
        cell.colour = candidate->score >= 0 ? Colour::Text : Colour::Muted;
        cell.explanation = tr("Score as %1: %2")
                               .arg(toQString(roleTitle(role)),
                                    terms.isEmpty() ? tr("no keyword matches its name") : terms.join(u" · "_s));
    }
    if (seated) {
        cell.colour = colourOf(role);
        cell.marked = true;
        cell.icon = pinned ? u"pin"_s : u"check"_s;
        cell.explanation = (pinned ? tr("Pinned to this role. %1") : tr("It has this role. %1")).arg(cell.explanation);
    }
    return cell;
}

QString ModelCells::facts(const ModelInfo& model) {
    QStringList known;
    if (model.contextWindow)
        known.append(tr("%1 context").arg(Figures::tokens(*model.contextWindow)));
    if (model.maxOutput)
        known.append(tr("%1 output").arg(Figures::tokens(*model.maxOutput)));
    if (model.tools)
        known.append(*model.tools ? tr("tools") : tr("no tools"));
    if (model.vision)
        known.append(*model.vision ? tr("images") : tr("no images"));
    return known.join(u" · "_s);
}

} // namespace fusion
