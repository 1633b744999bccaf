#pragma once

#include "ui/models/standings.h"
#include "ui/theme/colours.h"

#include <QCoreApplication>

namespace fusion {

/// What one cell of the table of models shows.
struct ModelCell {
    QString text;
    QString note; ///< A muted second line.
    QString icon;
    Colour colour = Colour::Text;
    bool marked = false; ///< Filled with its colour: the model has this role.
    QString explanation;
};

/// The words of the table of models.
class ModelCells {
    Q_DECLARE_TR_FUNCTIONS(fusion::ModelCells)

public:
    enum Column { Name, Family, HealthState, Speed, Strength, Pricing, FirstRole };
    static constexpr int columnCount = FirstRole + role::builtIn.size();
    static const char* roleOf(int column) { return role::builtIn.at(column - FirstRole); }

    static QString title(int column);
    static ModelCell cell(const ModelStanding& standing, int column, bool probing);
    /// Its limits and abilities, in one line.
    static QString facts(const ModelInfo& model);

private:
    static QString status(const ModelStanding& standing);
    static ModelCell health(const ModelInfo& model, bool probing);
    static ModelCell speed(const ModelInfo& model);
    static ModelCell strength(const ModelInfo& model);
    static ModelCell price(const ModelInfo& model);
    static ModelCell score(const ModelStanding& standing, const std::string& role);
};

} // namespace fusion
